#pragma once

#include "bitboard.hpp"

namespace chess {

/// Whether White's king and pawn win against the bare king, with best play. Exact.
bool lone_pawn_wins(Square own_king, Square pawn_square, Square bare_king, bool white_to_move);

}  // namespace chess
