#pragma once

#include <string_view>

#include "position.hpp"

namespace backgammon {

/// The move that a person means by `text`, or why there is none.
ply::MoveReading read_move(const Position& position, std::string_view text, ply::MoveSpan legal);

}  // namespace backgammon
