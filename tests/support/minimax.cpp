#include "support/minimax.hpp"

#include <algorithm>

#include <gtest/gtest.h>

#include "support/samples.hpp"

namespace ply::test {

namespace {

int minimax(State& state, int depth, int height, const Evaluate& evaluate);

int value_of_move(State& state, Move move, int depth, int height, const Evaluate& evaluate) {
  const Side mover = state.to_move();
  const int depth_left = state.chance_to_move() ? depth : depth - 1;
  state.push(move);
  const int value =
      minimax(state, depth_left, height + 1, evaluate) * (state.to_move() == mover ? 1 : -1);
  state.pop();
  return value;
}

// The plain definition, with no pruning and no table. A mean rounds down, for the side that rolls.
int minimax(State& state, int depth, int height, const Evaluate& evaluate) {
  if (const std::optional<Outcome> outcome = state.outcome()) {
    if (!outcome->winner) return 0;
    const int won = state.game().has_chance() ? 100 * outcome->points : Score::decisive - height;
    return outcome->winner == state.to_move() ? won : -won;
  }
  if (depth == 0) return evaluate ? evaluate(state) : state.evaluate().value_or(0);
  int best = -Score::decisive;
  int sum = 0;
  int weights = 0;
  for (const Move move : state.moves()) {
    const int value = value_of_move(state, move, depth, height, evaluate);
    const int weight = state.chance_to_move() ? state.chance_weight(move) : 0;
    best = std::max(best, value);
    sum += weight * value;
    weights += weight;
  }
  return weights == 0 ? best : sum / weights - (sum % weights < 0 ? 1 : 0);
}

}  // namespace

int minimax_value(State& state, int depth) { return minimax(state, depth, 0, {}); }

void compare_with_minimax(Searcher& searcher, const GameSetup& setup, const Comparison& how) {
  Random random(1);
  int compared = 0;
  along_random_games(setup, how.games, [&](State& state) {
    if (state.outcome() || state.chance_to_move() || random.below(how.one_in) != 0) return;
    SCOPED_TRACE(state.text());
    std::vector<int> values;
    for (const Move move : state.moves())
      values.push_back(value_of_move(state, move, how.depth, 0, how.evaluate));
    const std::vector<int> by_move = values;
    std::ranges::sort(values, std::greater{});

    const SearchReport report =
        searcher.search(state, {.depth = how.depth, .lines = how.lines}, {}, {});
    ASSERT_EQ(report.lines.size(), std::min<std::size_t>(how.lines, values.size()));
    for (std::size_t rank = 0; rank < report.lines.size(); ++rank) {
      const Line& line = report.lines[rank];
      const MoveSpan legal = state.moves();
      EXPECT_NEAR(line.score.hundredths, values[rank], how.rounding);
      EXPECT_NEAR(by_move.at(std::ranges::find(legal, line.moves[0]) - legal.begin()), values[rank],
                  how.rounding);
    }
    ++compared;
  });
  EXPECT_GT(compared, 0);
}

int count_losses(State& state, Searcher& searcher, Side computer) {
  if (const auto outcome = state.outcome()) return outcome->winner == opponent(computer) ? 1 : 0;
  std::vector<Move> moves(state.moves().begin(), state.moves().end());
  if (state.to_move() == computer) moves = {searcher.search(state, {}, {}, {}).best_move()};
  int losses = 0;
  for (const Move move : moves) {
    state.push(move);
    losses += count_losses(state, searcher, computer);
    state.pop();
  }
  return losses;
}

}  // namespace ply::test
