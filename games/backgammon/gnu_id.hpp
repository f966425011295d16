#pragma once

// GNU Backgammon's position ID and match ID. Its player 0 is White.

#include <string>
#include <string_view>

#include "position.hpp"

namespace backgammon {

/// With the board's own army on roll.
std::string write_position_id(const Board& board);
/// These throw InputError, and check only the form.
Board read_position_id(std::string_view id);
/// All but the board. A match ID always has a cube, and never says that the mover chose to roll.
Position read_match_id(std::string_view id);
std::string write_match_id(const Position& position);

}  // namespace backgammon
