// What the search finds. search_limits_test.cpp has when it stops and what it costs.

#include <algorithm>
#include <set>

#include <gmock/gmock.h>

#include "support/minimax.hpp"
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

void expect_minimax_values(const GameSetup& setup, int games, int depth, int one_in, int lines) {
  compare_with_minimax(*exact_searcher_for(setup.info().name), setup,
                       {.games = games, .depth = depth, .one_in = one_in, .lines = lines});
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

TEST(ExactSearch, EqualsMinimaxInConnectFour) {
  expect_minimax_values(setup_of("connect4"), effort(4, 1), effort(5, 3), 3, 1);
}

TEST(ExactSearch, EqualsMinimaxWithPasses) {
  expect_minimax_values(setup_of("othello"), effort(3, 1), effort(4, 2), 5, 1);
}

TEST(ExactSearch, EqualsMinimaxWithExtraTurns) {
  expect_minimax_values(setup_of("kalah"), effort(4, 1), effort(6, 3), 3, 1);
}

TEST(ExactSearch, EqualsMinimaxWithoutAnEvaluation) {
  expect_minimax_values(setup_of("hex"), 1, 2, effort(4, 20), 1);
}

// The search averages thousandths of a point, and State gives the reference only hundredths.
TEST(ExactSearch, EqualsExpectiminimaxInBackgammon) {
  compare_with_minimax(*exact_searcher_for("backgammon"), setup_of("backgammon"),
                       {.games = effort(2, 1), .depth = 2, .one_in = effort(6, 20), .rounding = 1});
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

TEST(Search, PrunesAwayNoDefenceOfAFortress) {
  for (const char* fen : {"8/6kP/8/7P/4B3/8/3K4/8 w - -", "7k/8/8/7P/4B2P/4K3/8/8 w - -",
                          "7k/8/7p/7P/4B3/4K3/8/8 w - -"}) {
    for (const int depth : {1, 14, 18}) {
      EXPECT_LT(search(*state_of("chess", fen), {.depth = depth}).lines[0].score.hundredths, 75)
          << fen << " at depth " << depth;
    }
  }
}

// A side that has given up its queen is far behind, and must still try its quiet checks.
TEST(Search, PrunesAwayNoMateThatFollowsASacrifice) {
  for (const char* fen : {"2k1rb1r/ppp3pp/2n2q2/3B1b2/5P2/2P1BQ2/PP1N1P1P/2KR3R b - -",
                          "r4r1k/1p2N1pp/8/3R4/8/8/2Q2PPP/6K1 w - -"})
    EXPECT_EQ(search(*state_of("chess", fen), {.nodes = 2000}).lines[0].score.mate, 3) << fen;
}

TEST(Search, QuiescenceSeesTheRecapture) {
  const auto state = state_of("chess", "4k3/8/4p3/3p4/8/8/8/3QK3 w - -");
  const Move grab = state->parse_move("Qxd5");
  // The network sees for itself that a pawn would attack the queen.
  const KeyValues::value_type classic{"weights", "classic"};
  EXPECT_EQ(search(*state, {.depth = 1}, {{"quiescence", "false"}, classic}).best_move(), grab);
  EXPECT_NE(search(*state, {.depth = 1}, {classic}).best_move(), grab);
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

TEST(Search, NeverLosesTicTacToeAgainstAnyLine) {
  for (const Side computer : both_sides) {
    EXPECT_EQ(count_losses(*state_of("tictactoe"), *searcher_for("tictactoe"), computer), 0);
  }
}

}  // namespace
}  // namespace ply::test
