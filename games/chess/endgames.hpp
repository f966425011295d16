#pragma once

// What weights cannot learn: endings that are harder to win than they look, or are won by method.

#include <optional>

#include <plyboard/game/weights.hpp>

#include "position.hpp"

namespace chess {

/// Whether the only piece is a bishop, and its side's pawns cannot oust the king from their corner.
bool has_wrong_bishop(const Position& position);

/// The endings of which this file knows more than a network has learnt.
inline bool is_basic_ending(const Position& position) {
  constexpr int most_pieces = 4;
  return count(position.occupied()) <= most_pieces || !several(position.pieces(white)) ||
         !several(position.pieces(black)) ||
         (position.straight_sliders() == 0 && has_wrong_bishop(position));
}

/// The same for a network that sees only where the pieces stand.
inline bool is_technical_ending(const Position& position) {
  constexpr int most_pieces = 6;
  const bool of_pawns_or_bishops = (position.straight_sliders() | position.pieces(knight)) == 0 &&
                                   count(position.pieces(bishop)) <= 2;
  return of_pawns_or_bishops || count(position.occupied()) <= most_pieces ||
         is_basic_ending(position);
}

ply::Blend blend_for(const Position& position, Bitboard passed);

/// The side with a pawn that only a king could catch and cannot, if it also queens well first.
std::optional<Side> pawn_race_winner(const Position& position, Bitboard passed);

}  // namespace chess
