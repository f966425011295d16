#pragma once

// From the odds of a game to what it is worth, with the cube and at the score.

#include <plyboard/abilities/stakes.hpp>

#include "position.hpp"

namespace backgammon {

/// These two are for White.
double worth(const Position& position, const ply::Odds& odds);
double worth_of_win(const Stakes& stakes, Side winner, int points);

/// At the end of the game, and in a bear-off.
std::optional<ply::Odds> known_odds(const Position& position);
/// With the gammons that are usual where the mover can expect those points.
ply::Odds guess_odds(const Position& position, double points);

}  // namespace backgammon
