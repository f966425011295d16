#include "worth.hpp"

#include "bearoff.hpp"
#include "cube_model.hpp"
#include "match_equity.hpp"

namespace backgammon {

double worth(const Position& position, const ply::Odds& odds) {
  const Stakes& stakes = position.stakes;
  if (const std::optional<ply::Outcome> end = position.outcome())
    return worth_of_win(stakes, end->winner.value_or(white), end->points);
  if (stakes.is_plain()) return odds.points(white);

  const CubeModel model(
      stakes, odds, position.board.has_contact() ? efficiency_with_contact : efficiency_in_a_race,
      [&stakes](Side winner, int points) { return payoff(stakes, winner, points); });
  const Side mover = position.mover;
  const auto as_it_is = [&] { return model.worth(mover, stakes.cube, stakes.owner); };
  const auto doubled = [&] {
    return std::min(model.worth(mover, 2 * stakes.cube, opponent(mover)),
                    payoff(stakes, mover, stakes.cube));
  };
  const double for_mover = position.phase == Phase::doubled      ? doubled()
                           : position.phase == Phase::may_double ? std::max(as_it_is(), doubled())
                                                                 : as_it_is();
  return mover == white ? for_mover : -for_mover;
}

double worth_of_win(const Stakes& stakes, Side winner, int points) {
  return (winner == white ? 1 : -1) * payoff(stakes, winner, points);
}

std::optional<ply::Odds> known_odds(const Position& position) {
  for (const Side side : ply::both_sides) {
    if (position.army(side).has_finished())
      return ply::Odds::certain(side, grade_of_loss(position.army(opponent(side))));
  }
  if (!position.board.own.is_home() || !position.board.opposing.is_home()) return std::nullopt;
  return bearoff_odds(position);
}

ply::Odds guess_odds(const Position& position, double points) {
  const auto extras = [&position](Side winner, double lead) {
    const bool is_likely =
        position.board.has_contact() && position.army(opponent(winner)).on(off) == 0;
    const double usual = is_likely && lead > -1 ? 0.135 * (1 + lead) * (1 + 0.4 * lead) : 0;
    return std::array{0.0, std::clamp(std::max(usual, lead - 1), 0.0, 1.0),
                      std::clamp(lead - 2, 0.0, 1.0)};
  };
  const Side mover = position.mover;
  ply::Odds odds;
  odds.wins[mover] = extras(mover, points);
  odds.wins[opponent(mover)] = extras(opponent(mover), -points);
  const double wins = std::clamp((1 + points - odds.points(mover)) / 2, 0.0, 1.0);
  odds.wins[mover][0] = wins;
  odds.wins[opponent(mover)][0] = 1 - wins;
  return odds;
}

}  // namespace backgammon
