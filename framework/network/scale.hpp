#pragma once

#include <cmath>

// Between scores in hundredths and expected results, which are what networks learn.

#include <plyboard/game/game.hpp>

namespace ply {

/// In hundredths, what a network's output of 1 stands for.
int network_scale(const Game& game);

/// From -1 to 1, and a half at the game's `winning_lead`; or in points, in a game with chance.
double expected_result(double hundredths, const Game& game);

/// The hyperbolic tangent, from the series for its sine so that every machine rounds it alike.
inline double steady_tanh(double x) {
  const double square = x * x;
  const double sine = x * (1 + square / 6 * (1 + square / 20 * (1 + square / 42)));
  return sine / std::sqrt(1 + sine * sine);
}

}  // namespace ply
