#pragma once

// What a network sees: each side's pieces and passed pawns, from the viewer's end of the board, and
// mirrored so that the viewer's king is on the kingside.

#include <plyboard/game/features.hpp>

#include "position.hpp"

namespace chess {

inline constexpr int planes_a_side = 7;

inline ply::FeatureSet feature_set() { return {"pieces-and-passers", 2 * planes_a_side * 64}; }

constexpr Bitboard mirrored(Bitboard set) {
  set = (set >> 1 & 0x5555555555555555) | (set & 0x5555555555555555) << 1;
  set = (set >> 2 & 0x3333333333333333) | (set & 0x3333333333333333) << 2;
  return (set >> 4 & 0x0f0f0f0f0f0f0f0f) | (set & 0x0f0f0f0f0f0f0f0f) << 4;
}

inline void list_features(const Position& position, Side viewer, ply::Features& features) {
  const bool mirrors = file_of(position.king_square(viewer)) < 4;
  const auto seen = [&](Bitboard set) {
    if (viewer == black) set = __builtin_bswap64(set);
    return mirrors ? mirrored(set) : set;
  };
  const Bitboard own = seen(position.pieces(viewer));
  for (const PieceType type : {pawn, knight, bishop, rook, queen, king}) {
    const Bitboard pieces = seen(position.pieces(type));
    features.add_bits(64 * type, pieces & own);
    features.add_bits(64 * (planes_a_side + type), pieces & ~own);
  }
  const Bitboard pawns = seen(position.pieces(pawn));
  const auto passed = [](Bitboard runners, Bitboard guards, Side guards_side) {
    return runners & ~front_span(guards_side, guards | beside(guards));
  };
  features.add_bits(64 * (planes_a_side - 1), passed(pawns & own, pawns & ~own, black));
  features.add_bits(64 * (2 * planes_a_side - 1), passed(pawns & ~own, pawns & own, white));
}

}  // namespace chess
