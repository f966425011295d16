#include "check/evaluation_inspector.hpp"

#include <cmath>

namespace ply {

namespace {

double evaluation_of(const State& state) { return state.evaluate_without_network().value_or(0); }

double result_for(Side side, const Outcome& outcome) {
  return !outcome.winner ? 0 : outcome.winner == side ? 1 : -1;
}

}  // namespace

MaybeMistake EvaluationInspector::inspect(const State& state) {
  if (!game_.setup().game->has_evaluation() || game_.is_mid_turn(state) || state.outcome())
    return std::nullopt;
  constexpr int one_in = 8;
  if (random_.below(one_in) != 0) return std::nullopt;
  game_.calling("evaluate()");
  const double value = evaluation_of(state);
  if (evaluation_of(state) != value)
    return mistake("evaluation", "evaluate() gives two values for one position");
  // Where no piece has an owner, a position may be worth the same to whoever moves.
  if (!shows_owned_pieces(state.view())) return std::nullopt;
  const std::unique_ptr<State> twin = splicer_.with_other_mover();
  game_.calling("outcome() or evaluate(), with the other side to move");
  if (!twin || twin->outcome()) return std::nullopt;
  values_.add(value);
  changes_with_mover_.add(evaluation_of(*twin) - value);
  return std::nullopt;
}

MaybeMistake EvaluationInspector::conclude(Random& random) const {
  if (!game_.setup().game->has_evaluation()) return std::nullopt;
  constexpr int telling = 50;
  constexpr double small_share = 0.02;  // room for a bonus for having the move
  if (values_.count >= telling &&
      changes_with_mover_.squares / values_.count < small_share * values_.variance()) {
    return mistake(
        "evaluation",
        "evaluate() is always from one side: it stays the same when the other side is to "
        "move; give the value for the mover");
  }
  // Random play says little of good play, so a match must confirm what it suggests.
  PerSide<bool> is_reversed = goes_with_losing(random);
  for (const Side side : both_sides)
    is_reversed[side] = is_reversed[side] && misleads(opponent(side), random);
  if (is_reversed.first && is_reversed.second) {
    return mistake("evaluation",
                   "evaluate() has the wrong sign, or outcome() the wrong winner: a player does "
                   "better by the opposite of it; give more when the mover stands better");
  }
  if (!is_reversed.first && !is_reversed.second) return std::nullopt;
  return mistake("evaluation",
                 "evaluate() is always from one side, or has the wrong sign: with {} to move, more "
                 "is worse for the mover; give the value for the mover",
                 game_.name_of(is_reversed.first ? Side::first : Side::second));
}

PerSide<bool> EvaluationInspector::goes_with_losing(Random& random) const {
  constexpr int most_games = 2000;
  constexpr std::size_t most_moves = 200'000;
  PerSide<Tallied> values;
  PerSide<Tallied> results;
  PerSide<double> products;
  std::size_t moves = 0;
  for (int games = 0; games < most_games && moves < most_moves; ++games) {
    game_.calling("evaluate(), or the rules in a random game");
    const std::unique_ptr<State> state = game_.start();
    while (!state->outcome()) state->push(state->random_move(random));
    moves += state->history().size() + 1;
    const Outcome outcome = state->outcome().value();
    // Each side's last position, where an evaluation has least left to guess.
    for (PerSide<bool> taken; !state->history().empty() && !(taken.first && taken.second);) {
      state->pop();
      const Side mover = state->to_move();
      if (game_.is_mid_turn(*state) || std::exchange(taken[mover], true)) continue;
      const double value = evaluation_of(*state);
      values[mover].add(value);
      results[mover].add(result_for(mover, outcome));
      products[mover] += value * result_for(mover, outcome);
    }
  }
  constexpr double standard_errors = 4;
  PerSide<bool> found;
  for (const Side side : both_sides) {
    const double count = values[side].count;
    if (count == 0) continue;
    const double covariance = products[side] / count - values[side].mean() * results[side].mean();
    const double spread = values[side].variance() * results[side].variance();
    found[side] = spread > 1e-9 && covariance < -standard_errors * std::sqrt(spread / count);
  }
  return found;
}

/// Whether `player` does better against random moves by avoiding what the evaluation favours.
bool EvaluationInspector::misleads(Side player, Random& random) const {
  constexpr int games = 300;
  const auto results_by = [&](int sign) {
    Tallied results;
    for (int count = 0; count < games; ++count) {
      game_.calling("evaluate(), or the rules in a random game");
      const std::unique_ptr<State> state = game_.start();
      while (!state->outcome()) {
        const bool chooses = state->to_move() == player && !state->chance_to_move();
        state->push(chooses ? choose(*state, sign, random) : state->random_move(random));
      }
      results.add(result_for(player, state->outcome().value()));
    }
    return results;
  };
  const Tallied following = results_by(1);
  const Tallied opposing = results_by(-1);
  constexpr double standard_errors = 3.5;
  return opposing.mean() - following.mean() >
         standard_errors * std::sqrt((following.variance() + opposing.variance()) / games);
}

// It ends a game only as often as chance would, so that the evaluation alone makes the difference.
Move EvaluationInspector::choose(State& state, int sign, Random& random) const {
  constexpr std::size_t most = 8;
  const Side player = state.to_move();
  const std::vector<Move> moves = sample_of(state.moves(), most, random);
  Move best = moves.front();
  std::optional<double> most_worth;
  for (const Move move : moves) {
    state.push(move);
    std::optional<double> worth;
    if (!game_.is_mid_turn(state) && !state.outcome())
      worth = sign * (state.to_move() == player ? 1 : -1) * evaluation_of(state);
    state.pop();
    if (!worth && move == moves.front()) break;
    if (worth > most_worth) most_worth = worth, best = move;
  }
  return best;
}

}  // namespace ply
