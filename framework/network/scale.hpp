#pragma once

// Between scores in hundredths and expected results, which are what networks learn.

#include <plyboard/game/game.hpp>

namespace ply {

/// In hundredths, what a network's output of 1 stands for.
int network_scale(const Game& game);

/// From -1 to 1, and a half at the game's `winning_lead`; or in points, in a game with chance.
double expected_result(double hundredths, const Game& game);

}  // namespace ply
