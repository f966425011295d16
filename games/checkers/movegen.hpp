#pragma once

#include <vector>

#include "board.hpp"

namespace checkers {

/// Adds the legal moves: only jumps if there are any.
void generate_moves(const Board& board, ply::MoveList& list);

/// Adds the jumps. Those with the same effect are added once.
void generate_jumps(const Board& board, ply::MoveList& list);

/// The numbers of the squares that a piece stands on during a move, from first to last.
using Route = std::vector<int>;

/// A king that jumps in a ring has more than one.
std::vector<Route> routes(const Board& board, Move move);

}  // namespace checkers
