#pragma once

#include "position.hpp"

namespace chess {

/// Adds the fastest ways to mate if the mover has a bishop and a knight against a bare king, and
/// can win. The first such call works out the whole ending, which takes about a tenth of a second.
void add_bishop_and_knight_mates(const Position& position, ply::MoveList& list);

}  // namespace chess
