#pragma once

#include "position.hpp"

namespace shogi {

void generate_moves(const Position& position, ply::MoveList& list);
/// The legal moves that are noisy, and the others.
void generate_noisy_moves(const Position& position, ply::MoveList& list);
void generate_quiet_moves(const Position& position, ply::MoveList& list);

/// A capture, or the declaration.
inline bool is_noisy(const Position& position, Move move) {
  return position.kind_taken(move) != no_kind || move == declaration;
}

/// For any bits.
bool is_legal(const Position& position, Move move);
/// Why a piece in hand may not be dropped on an empty square, check aside; null if it may.
const char* ban_on_drop(const Position& position, Kind kind, int to);
/// The 27-point rule: the king and ten more pieces are in the far three ranks, and those and the
/// hand are worth 28 points for Sente or 27 for Gote.
bool may_declare(const Position& position);

}  // namespace shogi
