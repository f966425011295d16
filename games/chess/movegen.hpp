#pragma once

#include "position.hpp"

namespace chess {

/// Adds every legal move.
void generate_moves(const Position& position, ply::MoveList& list);

/// Adds the legal moves for which is_noisy() holds.
void generate_noisy_moves(const Position& position, ply::MoveList& list);

/// Adds the others.
void generate_quiet_moves(const Position& position, ply::MoveList& list);

/// For any 16 bits.
bool is_legal(const Position& position, Move move);
bool has_legal_move(const Position& position);

/// A capture or a promotion to a queen. Under-promotions count as quiet.
inline bool is_noisy(const Position& position, Move move) {
  return is_promotion(move) ? promoted_to(move) == queen : position.captured_by(move) != no_piece;
}

/// Whether the piece that moves attacks the king afterwards. Uncovered checks are not seen.
inline bool checks_directly(const Position& position, Move move) {
  const Square target = position.king_square(opponent(position.mover()));
  const Square to = to_square(move);
  const PieceType type = position.type_on(from_square(move));
  if (type == pawn) return contains(pawn_attacks(position.mover(), to), target);
  if (type == knight) return contains(knight_attacks(to), target);
  const Bitboard rays = (type == bishop || type == queen ? attack_tables.bishop_rays[target] : 0) |
                        (type == rook || type == queen ? attack_tables.rook_rays[target] : 0);
  return contains(rays, to) &&
         (between(to, target) & position.occupied() & ~bit(from_square(move))) == 0;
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
