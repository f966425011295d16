#include "search/stakes_judge.hpp"

namespace ply {

namespace {

double total_weight(const State& state) {
  double total = 0;
  for (const Move roll : state.moves()) total += state.chance_weight(roll);
  return total;
}

}  // namespace

StakesJudge::StakesJudge(const State& like, const std::string& weights)
    : stakes_(*like.ability<ability::Stakes>()), evaluator_(like.game(), weights) {
  evaluator_.begin(like);
}

Prospects StakesJudge::glance(const State& state) {
  const Odds odds = evaluator_.odds(state);
  return {odds, stakes_.worth(state, odds)};
}

StakesJudge::Choice StakesJudge::best_move(State& state) {
  const double sign = state.to_move() == Side::first ? 1 : -1;
  std::optional<Choice> best;
  for (const Move move : state.moves()) {
    state.push(move);
    const Prospects after = glance(state);
    state.pop();
    if (!best || sign * after.worth > sign * best->prospects.worth) best = {move, after};
  }
  return best.value();
}

StakesJudge::Rolls StakesJudge::every_roll(State& state) {
  const double total = total_weight(state);
  Rolls rolls;
  for (const Move roll : state.moves()) {
    const double share = state.chance_weight(roll) / total;
    state.push(roll);
    const bool is_choice = !state.chance_to_move() && !state.moves().empty();
    rolls.plays.push_back(is_choice ? best_move(state) : Choice{null_move, glance(state)});
    state.pop();
    rolls.mean.add(rolls.plays.back().prospects, share);
  }
  return rolls;
}

Odds StakesJudge::odds_after(int turns, State& state) {
  if (turns <= 0 || state.outcome()) return evaluator_.odds(state);
  const auto after = [&](Move move, int left) {
    state.push(move);
    const Odds odds = odds_after(left, state);
    state.pop();
    return odds;
  };
  if (stakes_.decides_stake(state)) {
    const StakeTerms& terms = stakes_.terms();
    return after(stakes_.roller(state) == state.to_move() ? terms.keep : terms.accept, turns);
  }
  if (!state.chance_to_move()) return after(best_move(state).move, turns - 1);
  const double total = total_weight(state);
  Odds mean;
  for (const Move roll : state.moves()) {
    const double share = state.chance_weight(roll) / total;
    mean.add(after(roll, turns), share);
  }
  return mean;
}

}  // namespace ply
