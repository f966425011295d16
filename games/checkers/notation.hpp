#pragma once

#include <string>

#include "board.hpp"

namespace checkers {

/// `11-15`, or a jump with all its squares: `9x18x27`.
std::string write_move(const Board& board, Move move);

/// Takes any separator between the squares, and a jump with any of its middle squares left out.
ply::MoveReading read_move(const Board& board, std::string_view text, ply::MoveSpan legal);

}  // namespace checkers
