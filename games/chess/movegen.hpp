#pragma once

#include "position.hpp"

namespace chess {

/// Adds every legal move.
void generate_moves(const Position& position, ply::MoveList& list);

/// Adds the legal moves for which is_noisy() holds.
void generate_noisy_moves(const Position& position, ply::MoveList& list);

bool has_legal_move(const Position& position);

/// A capture or a promotion to a queen. Under-promotions count as quiet.
inline bool is_noisy(const Position& position, Move move) {
  return is_promotion(move) ? promoted_to(move) == queen : position.captured_by(move) != no_piece;
}

/// The squares that must be empty for this castling move.
inline Bitboard castling_path(Move castle) {
  const Square from = from_square(castle);
  const Square rook_from = to_square(castle);
  return (between(from, castled_king(castle)) | bit(castled_king(castle)) |
          between(rook_from, castled_rook(castle)) | bit(castled_rook(castle))) &
         ~(bit(from) | bit(rook_from));
}

}  // namespace chess
