#include "network/scale.hpp"

#include <cmath>

namespace ply {

int network_scale(const Game& game) {
  if (game.has_chance()) return 100;
  return std::max(static_cast<int>(std::lround(game.info().winning_lead / std::atanh(0.5))), 1);
}

double expected_result(double hundredths, const Game& game) {
  const double output = hundredths / network_scale(game);
  return game.has_chance() ? output : steady_tanh(output);
}

}  // namespace ply
