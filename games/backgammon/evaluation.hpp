#pragma once

#include "board.hpp"

namespace backgammon {

/// What one point is worth, and also the chance of something certain.
inline constexpr int unit = 1000;

/// The points that the side about to roll can expect, times `unit`.
int evaluate(const Board& board);

}  // namespace backgammon
