#pragma once

#include <plyboard/abilities/stakes.hpp>

#include "position.hpp"

namespace backgammon {

/// The odds before the roll once both sides are home, by a one-sided table. That has the exact
/// chances of needing each number of rolls, for a side that plays to need the fewest on average.
ply::Odds bearoff_odds(const Position& position);

}  // namespace backgammon
