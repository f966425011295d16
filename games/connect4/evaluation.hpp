#pragma once

#include "position.hpp"

namespace connect4 {

/// For the side to move; 100 is about one threat that the order of play favours.
int evaluate(const Position& position);

}  // namespace connect4
