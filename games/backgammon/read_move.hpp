#pragma once

#include <string_view>

#include "move.hpp"

namespace backgammon {

/// The legal roll or play that a person means by `text`, or why there is none.
ply::MoveReading read_move(const Position& position, std::string_view text, ply::MoveSpan legal);

}  // namespace backgammon
