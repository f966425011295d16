#include "search/rollout.hpp"

#include <cmath>
#include <future>

namespace ply {

namespace {

// Variance reduction: each roll's luck, as a glance judges it, is taken off the result. Luck is 0
// on average however poor that judgement is, so the mean stays true.
Prospects play_out(const State& start, StakesJudge& judge, Random dice) {
  const std::unique_ptr<State> state = start.clone();
  Prospects result;
  while (!state->outcome()) {
    if (!state->chance_to_move()) {
      state->push(judge.best_move(*state).move);
      continue;
    }
    const StakesJudge::Rolls rolls = judge.every_roll(*state);
    const Move roll = state->random_move(dice);
    const StakesJudge::Choice& play =
        rolls.plays.at(std::ranges::find(state->moves(), roll) - state->moves().begin());
    result.add(play.prospects, -1);
    result.add(rolls.mean, 1);
    state->push(roll);
    if (play.move != null_move) state->push(play.move);
  }
  result.add(judge.glance(*state), 1);
  return result;
}

Rollout summary_of(std::span<const Prospects> games) {
  const auto count = static_cast<double>(games.size());
  Rollout rollout{.games = std::ssize(games)};
  for (const Prospects& game : games) rollout.mean.add(game, 1 / count);
  const auto error_of = [&](const auto& part) {
    double squares = 0;
    for (const Prospects& game : games) squares += std::pow(part(game) - part(rollout.mean), 2);
    return count < 2 ? 0 : std::sqrt(squares / (count - 1) / count);
  };
  rollout.worth_error = error_of([](const Prospects& game) { return game.worth; });
  rollout.wins_error = error_of([](const Prospects& game) { return game.odds.wins.first[0]; });
  // Taking off the luck can leave a rare ending a little below 0.
  for (const Side side : both_sides) {
    for (double& wins : rollout.mean.odds.wins[side]) wins = std::clamp(wins, 0.0, 1.0);
  }
  return rollout;
}

}  // namespace

Rollout roll_out(const State& state, const RolloutSettings& settings, const std::stop_token& stop,
                 const std::function<void(std::int64_t)>& progress) {
  std::vector<Prospects> games(settings.games);
  std::atomic<std::int64_t> next = 0;
  const auto work = [&](const std::unique_ptr<State>& start, bool reports) {
    StakesJudge judge(*start, settings.weights);
    for (std::int64_t game = 0; !stop.stop_requested() && (game = next++) < settings.games;) {
      games[game] = play_out(*start, judge, Random(mix(settings.seed, game)));
      if (reports && progress) progress(game + 1);
    }
  };
  std::vector<std::future<void>> helpers;
  for (int thread = 1; thread < settings.threads; ++thread)
    helpers.push_back(std::async(std::launch::async, work, state.clone(), false));
  work(state.clone(), true);
  for (std::future<void>& helper : helpers) helper.get();
  return summary_of(std::span(games).first(std::min(next.load(), settings.games)));
}

}  // namespace ply
