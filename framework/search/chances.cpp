#include <plyboard/toolkit/chances.hpp>

#include <algorithm>
#include <cmath>

namespace ply::toolkit {

// Davidson's model: wins, draws and losses stand as odds : ties : 1 / odds.
Probabilities chances_of(const Score& score, const GameInfo& game) {
  if (score.mate) return *score.mate > 0 ? Probabilities{.win = 1} : Probabilities{.loss = 1};
  const double level_draws = std::clamp(game.draw_percent, 0, 99) / 100.0;
  const double ties = 2 * level_draws / (1 - level_draws);
  const double odds_for_three_quarters = (ties + std::sqrt(ties * ties + 12)) / 2;
  constexpr double most_leads = 50;  // keeps the odds finite
  const double leads = static_cast<double>(score.hundredths) / std::max(game.winning_lead, 1);
  const double odds = std::pow(odds_for_three_quarters, std::clamp(leads, -most_leads, most_leads));
  const double total = odds + ties + 1 / odds;
  return {.win = odds / total, .draw = ties / total, .loss = 1 / odds / total};
}

}  // namespace ply::toolkit
