// What the search finds. search_limits_test.cpp has when it stops and what it costs.

#include <algorithm>
#include <set>

#include <gmock/gmock.h>

#include "support/samples.hpp"

namespace ply::test {
namespace {

std::unique_ptr<Searcher> searcher_for(std::string_view game, KeyValues options = {}) {
  options.emplace_back("hash", "1");
  return registry().create("alphabeta", registry().game(game), options);
}

std::unique_ptr<Searcher> exact_searcher_for(std::string_view game) {
  return searcher_for(game, {{"selective", "false"}, {"quiescence", "false"}});
}

SearchReport search(const State& state, const SearchLimits& limits, const KeyValues& options = {}) {
  return searcher_for(state.game().info().name, options)->search(state, limits, {}, {});
}

int minimax(State& state, int depth, int height);

int value_of_move(State& state, Move move, int depth, int height) {
  const Side mover = state.to_move();
  const int depth_left = state.chance_to_move() ? depth : depth - 1;
  state.push(move);
  const int value = minimax(state, depth_left, height + 1) * (state.to_move() == mover ? 1 : -1);
  state.pop();
  return value;
}

// The plain definition, with no pruning and no table. A mean rounds down, for the side that rolls.
int minimax(State& state, int depth, int height) {
  if (const std::optional<Outcome> outcome = state.outcome()) {
    if (!outcome->winner) return 0;
    const int won = state.game().has_chance() ? 100 * outcome->points : Score::decisive - height;
    return outcome->winner == state.to_move() ? won : -won;
  }
  if (depth == 0) return state.evaluate().value_or(0);
  int best = -Score::decisive;
  int sum = 0;
  int weights = 0;
  for (const Move move : state.moves()) {
    const int value = value_of_move(state, move, depth, height);
    const int weight = state.chance_to_move() ? state.chance_weight(move) : 0;
    best = std::max(best, value);
    sum += weight * value;
    weights += weight;
  }
  return weights == 0 ? best : sum / weights - (sum % weights < 0 ? 1 : 0);
}

// Uses one searcher throughout, so that what is left in its table must do no harm either.
void expect_minimax_values(const GameSetup& setup, int games, int depth, int one_in, int lines) {
  const auto searcher = exact_searcher_for(setup.info().name);
  Random random(1);
  int compared = 0;
  along_random_games(setup, games, [&](State& state) {
    if (state.outcome() || state.chance_to_move() || random.below(one_in) != 0) return;
    SCOPED_TRACE(state.text());
    std::vector<int> values;
    for (const Move move : state.moves()) values.push_back(value_of_move(state, move, depth, 0));
    const std::vector<int> by_move = values;
    std::ranges::sort(values, std::greater{});

    const SearchReport report = searcher->search(state, {.depth = depth, .lines = lines}, {}, {});
    ASSERT_EQ(report.lines.size(), std::min<std::size_t>(lines, values.size()));
    for (std::size_t rank = 0; rank < report.lines.size(); ++rank) {
      const Line& line = report.lines[rank];
      const MoveSpan legal = state.moves();
      EXPECT_EQ(line.score.hundredths, values[rank]);
      EXPECT_EQ(by_move.at(std::ranges::find(legal, line.moves[0]) - legal.begin()), values[rank]);
    }
    ++compared;
  });
  EXPECT_GT(compared, 0);
}

TEST(ExactSearch, EqualsMinimaxInChess) {
  expect_minimax_values(setup_of("chess"), effort(5, 1), effort(3, 2), 25, 1);
}

// Kings and pawns transpose and repeat, and the count nears fifty moves.
TEST(ExactSearch, EqualsMinimaxInAChessEnding) {
  expect_minimax_values(setup_of("chess", "8/8/4k3/3p4/3P4/4K3/8/8 w - - 85 90"), effort(10, 1),
                        effort(5, 4), effort(4, 1), 1);
}

TEST(ExactSearch, EqualsMinimaxInCheckers) {
  expect_minimax_values(setup_of("checkers"), effort(10, 1), effort(6, 4), 6, 1);
}

TEST(ExactSearch, EqualsMinimaxInTicTacToe) {
  expect_minimax_values(setup_of("tictactoe"), effort(10, 2), effort(7, 4), 1, 1);
}

TEST(ExactSearch, EqualsExpectiminimaxWithDiceAndExtraTurns) {
  for (int depth = 1; depth <= effort(6, 4); ++depth) {
    expect_minimax_values(setup_of("dicerace"), effort(10, 2), depth, 2, 1);
  }
}

TEST(ExactSearch, RanksSeveralLinesAsMinimaxDoes) {
  expect_minimax_values(setup_of("chess"), 1, 2, 20, 4);
  expect_minimax_values(setup_of("checkers"), effort(4, 1), 5, 6, 3);
  expect_minimax_values(setup_of("tictactoe"), effort(4, 1), 5, 1, 9);
  expect_minimax_values(setup_of("dicerace"), effort(4, 1), 5, 2, 2);
}

TEST(Search, CountsPliesToMateForEitherSide) {
  const auto state = state_of("chess", "7k/8/8/8/8/8/R7/1R2K3 w - -");
  const auto searcher = searcher_for("chess");
  for (const int plies : {3, -2, 1}) {
    const SearchReport report = searcher->search(*state, {.depth = 6}, {}, {});
    EXPECT_EQ(report.lines[0].score, Score::mate_in(plies));
    EXPECT_EQ(report.lines[0].moves.size(), std::abs(plies));
    state->push(report.best_move());
  }
  EXPECT_EQ(ending(*state), "checkmate");
}

TEST(Search, MateOnTheHundredthPlyBeatsTheDraw) {
  EXPECT_EQ(search(*state_of("chess", "6k1/5ppp/8/8/8/8/8/3R2K1 w - - 99 90"), {.depth = 3})
                .lines[0]
                .score,
            Score::mate_in(1));
}

TEST(Search, TheLosingSideRepeatsAPositionFromTheGame) {
  const auto state = state_of("chess", "6nk/6pp/8/8/8/8/Q7/K7 w - -");
  play(*state, "Kb1 Nf6 Ka1 Ng8 Kb1 Nf6 Ka1");
  const SearchReport report = search(*state, {.depth = 4});
  EXPECT_EQ(state->notate(report.best_move()), "Ng8");
  EXPECT_EQ(report.lines[0].score, Score{});
}

TEST(Search, FindsAPerpetualCheck) {
  const auto state = state_of("chess", "6k1/6p1/8/7Q/8/8/qr4PP/r4BK1 w - -");
  EXPECT_EQ(search(*state, {.depth = 6}).lines[0].score, Score{});
}

TEST(Search, QuiescenceSeesTheRecapture) {
  const auto state = state_of("chess", "4k3/8/4p3/3p4/8/8/8/3QK3 w - -");
  const Move grab = state->parse_move("Qxd5");
  EXPECT_EQ(search(*state, {.depth = 1}, {{"quiescence", "false"}}).best_move(), grab);
  EXPECT_NE(search(*state, {.depth = 1}).best_move(), grab);
}

TEST(Search, SeveralLinesAreLegalDistinctAndInOrder) {
  const SearchReport report = search(*state_of("chess"), {.depth = 5, .lines = 4});
  std::set<std::uint64_t> first_moves;
  for (const Line& line : report.lines) {
    first_moves.insert(line.moves[0].bits);
    EXPECT_GE(line.moves.size(), 5);
    const auto state = state_of("chess");
    for (const Move move : line.moves) {
      ASSERT_THAT(state->moves(), ::testing::Contains(move));
      state->push(move);
    }
  }
  EXPECT_EQ(first_moves.size(), 4);
  EXPECT_TRUE(std::ranges::is_sorted(report.lines, std::greater{},
                                     [](const Line& line) { return line.score.hundredths; }));
}

TEST(Search, ChoosesOnlyAmongTheMovesGiven) {
  const auto state = state_of("tictactoe", "xx./oo./... x");
  const Move block = state->parse_move("c2");
  const SearchReport report =
      search(*state, {.lines = 9, .only = {state->parse_move("a1"), block}});
  ASSERT_EQ(report.lines.size(), 2);
  EXPECT_EQ(report.best_move(), block);
  EXPECT_EQ(report.lines[1].score, Score::mate_in(-2));
}

TEST(Search, ThreadsAgreeOnAForcedMate) {
  const auto state = state_of("chess", "8/7k/8/8/8/8/R7/1R2K3 w - -");
  const Score alone = search(*state, {.depth = 7}).lines[0].score;
  EXPECT_TRUE(alone.mate);
  EXPECT_EQ(search(*state, {.depth = 7}, {{"threads", "3"}}).lines[0].score, alone);
}

TEST(Search, FourPliesMateARandomMoverFromEitherSide) {
  const auto searcher = searcher_for("chess");
  for (int seed = 0; seed < effort(100, 2); ++seed) {
    const Side computer = both_sides.at(seed % 2);
    const auto state = state_of("chess");
    Random random(seed);
    searcher->reset(seed);
    while (!state->outcome()) {
      state->push(state->to_move() == computer
                      ? searcher->search(*state, {.depth = 4}, {}, {}).best_move()
                      : state->random_move(random));
    }
    EXPECT_EQ(state->outcome()->winner, computer) << "seed " << seed << ": " << state->text();
  }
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

TEST(Search, NeverLosesTicTacToeAgainstAnyLine) {
  for (const Side computer : both_sides) {
    EXPECT_EQ(count_losses(*state_of("tictactoe"), *searcher_for("tictactoe"), computer), 0);
  }
}

}  // namespace
}  // namespace ply::test
