#pragma once

#include "board.hpp"

namespace checkers {

/// In hundredths of a man, for the mover.
int evaluate(const Board& board);

}  // namespace checkers
