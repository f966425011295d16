#include "network/scale.hpp"

#include <cmath>

namespace ply {

int network_scale(const Game& game) {
  if (game.has_chance()) return 100;
  return std::max(static_cast<int>(std::lround(game.info().winning_lead / std::atanh(0.5))), 1);
}

// The hyperbolic tangent, from the series for its sine so that every machine rounds it alike.
double expected_result(double hundredths, const Game& game) {
  const double output = hundredths / network_scale(game);
  if (game.has_chance()) return output;
  const double square = output * output;
  const double sine = output * (1 + square / 6 * (1 + square / 20 * (1 + square / 42)));
  return sine / std::sqrt(1 + sine * sine);
}

}  // namespace ply
