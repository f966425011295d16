#pragma once

// What a network sees: the men and kings of each side, from the viewer's end of the board.

#include <plyboard/game/features.hpp>

#include "position.hpp"

namespace draughts {

inline ply::FeatureSet feature_set() { return {"men-and-kings", 4 * 64}; }

/// A half turn of the board reverses its bits.
inline Squares turned(const Variant& board, Squares set) {
  set = (set >> 1 & 0x5555555555555555) | (set & 0x5555555555555555) << 1;
  set = (set >> 2 & 0x3333333333333333) | (set & 0x3333333333333333) << 2;
  set = (set >> 4 & 0x0f0f0f0f0f0f0f0f) | (set & 0x0f0f0f0f0f0f0f0f) << 4;
  return __builtin_bswap64(set) >> std::countl_zero(board.all);
}

inline void list_features(const Position& position, Side viewer, ply::Features& features) {
  const auto seen = [&](Squares set) {
    return viewer == white ? set : turned(*position.variant, set);
  };
  const Squares kings = seen(position.kings);
  int first = 0;
  for (const Side side : {viewer, opponent(viewer)}) {
    const Squares pieces = seen(position.pieces[side]);
    features.add_bits(first, pieces & ~kings);
    features.add_bits(first + 64, pieces & kings);
    first += 128;
  }
}

}  // namespace draughts
