#pragma once

#include "stakes.hpp"

namespace backgammon {

/// What it is worth to `winner` to win that many points in this game: the points for money, and in
/// a match its chances of winning that, less those of losing it.
double payoff(const Stakes& stakes, Side winner, int points);

}  // namespace backgammon
