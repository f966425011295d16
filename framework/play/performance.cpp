#include "play/performance.hpp"

#include <fmt/format.h>

#include "base/phrases.hpp"
#include "game/setup.hpp"
#include "search/stakes_judge.hpp"

namespace ply {

namespace {

void add(Performance::Total& total, double amount) { total.sum += amount, ++total.count; }

/// A roll may decide who moves, and is then that side's.
void add_luck(State& state, Move roll, StakesJudge& judge, PerSide<Performance>& sides) {
  const auto rolled = std::ranges::find(state.moves(), roll);
  if (rolled == state.moves().end()) return;
  const EquityScale scale = judge.stakes().scale(state);
  const StakesJudge::Rolls rolls = judge.every_roll(state);
  const double worth = rolls.plays.at(rolled - state.moves().begin()).prospects.worth;
  state.push(roll);
  const Side side = state.to_move();
  state.pop();
  add(sides[side].luck, scale.equity(worth, side) - scale.equity(rolls.mean.worth, side));
}

bool is_plainly_kept(State& state, Move played, const ReviewedMove& reviewed, StakesJudge& judge) {
  constexpr double far_worse = 0.2;
  const StakeTerms& terms = judge.stakes().terms();
  if (played != terms.keep || reviewed.best.moves.front() != terms.keep) return false;
  const EquityScale scale = judge.stakes().scale(state);
  const Side mover = state.to_move();
  const auto equity_after = [&](Move move) {
    state.push(move);
    const double worth = judge.glance(state).worth;
    state.pop();
    return scale.equity(worth, mover);
  };
  return equity_after(terms.keep) - equity_after(terms.raise) > far_worse;
}

}  // namespace

PerSide<Performance> Performance::of(const State& game, std::span<const ReviewedMove> moves,
                                     const std::string& weights) {
  PerSide<Performance> sides;
  const std::unique_ptr<State> state = rewound(game);
  StakesJudge judge(*state, weights);
  for (const Move move : game.history()) {
    if (state->chance_to_move()) add_luck(*state, move, judge, sides);
    if (!moves.empty() && moves.front().ply == state->history().size()) {
      const ReviewedMove& reviewed = moves.front();
      moves = moves.subspan(1);
      const double error = std::max(reviewed.best.score.hundredths + reviewed.best.fraction -
                                        reviewed.score.hundredths - reviewed.fraction,
                                    0.0) /
                           100;
      Performance& side = sides[state->to_move()];
      if (!judge.stakes().decides_stake(*state)) {
        add(side.play_errors, error);
      } else if (!is_plainly_kept(*state, move, reviewed, judge)) {
        add(side.stake_errors, error);
      }
    }
    state->push(move);
  }
  return sides;
}

std::string Performance::text(const Game& game) const {
  const StakeTerms& terms = game.ability<ability::Stakes>()->terms();
  const auto errors = [](std::string_view kind, const Total& total) {
    return fmt::format("{} {:.4f} in {}", kind, total.mean(), counted(total.count, "decision"));
  };
  return fmt::format("error rate: {}{}; luck {:+.3f} in {}", errors(terms.play, play_errors),
                     stake_errors.count > 0 ? ", " + errors(terms.stake, stake_errors) : "",
                     luck.sum, counted(luck.count, "roll"));
}

}  // namespace ply
