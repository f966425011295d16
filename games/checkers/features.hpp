#pragma once

// What a network sees: the men and kings of each side, from the viewer's end of the board.

#include <plyboard/game/features.hpp>

#include "board.hpp"

namespace checkers {

inline ply::FeatureSet feature_set() { return {"men-and-kings", 4 * 32}; }

/// Square 1 in the lowest bit, or for White square 32.
constexpr std::uint64_t packed_for(Side viewer, Bitboard set) {
  auto bits = static_cast<std::uint32_t>((set & 0xff) | (set >> 1 & 0xff00) |
                                         (set >> 2 & 0xff0000) | (set >> 3 & 0xff000000));
  if (viewer == black) return bits;
  bits = (bits >> 1 & 0x55555555) | (bits & 0x55555555) << 1;
  bits = (bits >> 2 & 0x33333333) | (bits & 0x33333333) << 2;
  return __builtin_bswap32((bits >> 4 & 0x0f0f0f0f) | (bits & 0x0f0f0f0f) << 4);
}

inline void list_features(const Board& board, Side viewer, ply::Features& features) {
  const std::uint64_t both = packed_for(viewer, board.pieces[viewer]) |
                             packed_for(viewer, board.pieces[opponent(viewer)]) << 32;
  const std::uint64_t kings = packed_for(viewer, board.kings) * 0x100000001;
  features.add_bits(0, both & ~kings);
  features.add_bits(64, both & kings);
}

}  // namespace checkers
