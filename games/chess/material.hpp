#pragma once

#include "position.hpp"

namespace chess {

/// Whether any sequence of moves could let `side` give mate, judged by material alone.
inline bool can_mate(const Position& position, Side side) {
  const Bitboard own = position.pieces(side) & ~position.pieces(king);
  const Bitboard other = position.pieces(opponent(side)) & ~position.pieces(king);
  if ((own & (position.pieces(pawn) | position.straight_sliders())) != 0) return true;
  if (own == 0) return false;
  if ((own & position.pieces(knight)) != 0) {
    // A lone knight needs the king hemmed in by something that cannot then take the knight.
    return several(own) || (other & ~position.pieces(queen)) != 0;
  }
  // Bishops of one colour need the other colour's squares blocked by something that cannot
  // interpose.
  const Bitboard bishops = position.pieces(bishop);
  const bool both_colours = (bishops & dark_squares) != 0 && (bishops & ~dark_squares) != 0;
  return both_colours || (other & (position.pieces(pawn) | position.pieces(knight))) != 0;
}

inline bool insufficient_material(const Position& position) {
  return (position.pieces(pawn) | position.straight_sliders()) == 0 && !can_mate(position, white) &&
         !can_mate(position, black);
}

inline bool has_opposite_bishops(const Position& position) {
  const Bitboard bishops = position.pieces(bishop);
  return count(bishops) == 2 && count(bishops & position.pieces(white)) == 1 &&
         count(bishops & dark_squares) == 1;
}

constexpr bool is_on_both_wings(Bitboard pawns) {
  constexpr Bitboard queenside = file_mask(0) | file_mask(1) | file_mask(2) | file_mask(3);
  return (pawns & queenside) != 0 && (pawns & ~queenside) != 0;
}

}  // namespace chess
