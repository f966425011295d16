// The searcher plugins, and which searcher a game gets by default.

#include <algorithm>

#include <gmock/gmock.h>
#include <plyboard/toolkit/kept_tree.hpp>

#include "search/default_searcher.hpp"
#include "support/minimax.hpp"
#include "support/samples.hpp"

namespace ply::test {
namespace {

using namespace std::chrono_literals;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::unique_ptr<Searcher> make(std::string_view name, std::string_view game,
                               const KeyValues& options = {}) {
  return registry().create(name, registry().game(game), options);
}

SearchReport search(std::string_view name, const State& state, const SearchLimits& limits,
                    const KeyValues& options = {}) {
  return make(name, state.game().info().name, options)->search(state, limits, {}, {});
}

std::unique_ptr<State> after(std::string_view game, std::string_view moves) {
  auto state = state_of(game);
  play(*state, moves);
  return state;
}

struct Labelled {
  std::string position;
};
using LabelledTree = toolkit::KeptTree<Labelled>;

// Grows the tree as far as `depth` and its memory allow, and counts the nodes that it already had.
int grow(LabelledTree& tree, LabelledTree::Node& node, State& state, int depth) {
  int known = node.position.empty() ? 0 : 1;
  EXPECT_TRUE(known == 0 || node.position == state.text());
  node.position = state.text();
  if (depth > 0 && node.child_count == 0) tree.expand(node, state.moves());
  for (LabelledTree::Node& child : tree.children(node)) {
    state.push(child.move);
    known += grow(tree, child, state, depth - 1);
    state.pop();
  }
  return known;
}

int nodes_kept(LabelledTree& tree, std::string_view moves, int depth) {
  const auto state = after("tictactoe", moves);
  tree.move_to(*state);
  return grow(tree, tree.root(), *state, depth);
}

TEST(KeptTree, KeepsExactlyTheSubtreeThatTheGameEnters) {
  LabelledTree tree(1 << 20);
  EXPECT_EQ(nodes_kept(tree, "", 4), 0);
  EXPECT_EQ(nodes_kept(tree, "b2 a1", 2), 1 + 7 + 7 * 6);
  EXPECT_DOUBLE_EQ(tree.fullness(), 50.0 / static_cast<int>((1 << 20) / sizeof(tree.root())));
  EXPECT_EQ(nodes_kept(tree, "b2 a1 c3", 2), 1 + 6);
  EXPECT_EQ(nodes_kept(tree, "c3 a1 b2", 2), 0);
  EXPECT_EQ(nodes_kept(tree, "c3", 2), 0);
}

TEST(KeptTree, NeverOutgrowsItsMemory) {
  LabelledTree tree(100 * sizeof(LabelledTree::Node));
  nodes_kept(tree, "", 9);
  EXPECT_THAT(nodes_kept(tree, "", 9), ::testing::AllOf(::testing::Gt(90), ::testing::Le(100)));
}

class EitherSearcher : public ::testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(, EitherSearcher, ::testing::Values("mcts", "breadth"),
                         [](const auto& searcher) { return searcher.param; });

TEST_P(EitherSearcher, CountsPliesToAForcedEndForEitherSide) {
  const auto state = after("connect4", "4 4 3 3");
  const auto searcher = make(GetParam(), "connect4");
  for (const int plies : {3, -2, 1}) {
    const SearchReport report = searcher->search(*state, {}, {}, {});
    EXPECT_EQ(report.lines[0].score, Score::mate_in(plies));
    EXPECT_EQ(report.lines[0].moves.size(), std::abs(plies));
    state->push(report.best_move());
  }
  EXPECT_EQ(state->outcome().value().winner, Side::first);
}

TEST_P(EitherSearcher, NeverLosesTicTacToeAgainstAnyLine) {
  for (const Side computer : both_sides) {
    EXPECT_EQ(count_losses(*state_of("tictactoe"), *make(GetParam(), "tictactoe"), computer), 0);
  }
}

TEST_P(EitherSearcher, ChoosesOnlyAmongTheMovesGiven) {
  const auto state = state_of("tictactoe", "xx./oo./... x");
  const Move block = state->parse_move("c2");
  const SearchReport report =
      search(GetParam(), *state, {.lines = 9, .only = {state->parse_move("a1"), block}});
  ASSERT_EQ(report.lines.size(), 2);
  EXPECT_EQ(report.best_move(), block);
  EXPECT_EQ(report.lines[1].score, Score::mate_in(-2));
}

TEST_P(EitherSearcher, KeepsToANodeLimitAndRepeatsAfterAReset) {
  const auto state = state_of("connect4");
  const auto searcher = make(GetParam(), "connect4");
  std::vector<SearchReport> reports;
  for (int attempt = 0; attempt < 2; ++attempt) {
    searcher->reset(7);
    reports.push_back(searcher->search(*state, {.nodes = 3001}, {}, {}));
    EXPECT_EQ(reports.back().nodes, 3001);
  }
  EXPECT_EQ(reports[0].lines[0].moves, reports[1].lines[0].moves);
  EXPECT_EQ(reports[0].lines[0].score, reports[1].lines[0].score);
}

TEST_P(EitherSearcher, HoweverSoonItEndsItTakesAWinInOne) {
  const auto state = after("connect4", "4 1 4 2 4 7");
  std::stop_source stopped;
  stopped.request_stop();
  const Move win = state->parse_move("4");
  EXPECT_EQ(make(GetParam(), "connect4")->search(*state, {}, stopped.get_token(), {}).best_move(),
            win);
  EXPECT_EQ(search(GetParam(), *state, {.movetime = 0ms}).best_move(), win);
  EXPECT_EQ(search(GetParam(), *state, {.clock = ClockReading{}}).best_move(), win);
}

TEST_P(EitherSearcher, PondersPastItsTimeUntilItIsStopped) {
  const auto state = state_of("connect4");
  const std::atomic<bool> pondering = true;
  std::stop_source stop;
  const SearchReport report = make(GetParam(), "connect4")
                                  ->search(*state, {.movetime = 0ms, .pondering = &pondering},
                                           stop.get_token(), [&](const SearchReport& so_far) {
                                             if (so_far.nodes > 1000) stop.request_stop();
                                           });
  EXPECT_TRUE(stop.stop_requested());
  EXPECT_THAT(state->moves(), Contains(report.best_move()));
}

TEST_P(EitherSearcher, PlaysOnPastADrawByRule) {
  const auto state = after("chess", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1");
  const auto searcher = make(GetParam(), "chess");
  searcher->search(*state, {.nodes = 20}, {}, {});
  play(*state, "Ng8");
  EXPECT_THAT(state->moves(),
              Contains(searcher->search(*state, {.nodes = 20}, {}, {}).best_move()));
}

TEST(Breadth, TakesOneThreadAndRefusesMore) {
  EXPECT_NE(make("breadth", "connect4", {{"threads", "1"}}), nullptr);
  EXPECT_THAT(refusal([] { make("breadth", "connect4", {{"threads", "2"}}); }),
              HasSubstr("searches with one thread"));
}

TEST(Breadth, EqualsMinimax) {
  const std::vector<std::pair<const char*, Comparison>> cases{
      {"tictactoe", {.games = effort(6, 1), .depth = 6, .lines = 9}},
      {"connect4", {.games = effort(3, 1), .depth = 4, .lines = 2}},
      {"othello", {.depth = 3}},
      {"checkers", {.depth = 4}},
      {"chess", {.depth = 2, .one_in = 8, .lines = 3}},
      {"kalah", {.games = effort(4, 1), .depth = 5}},
      {"dicerace", {.games = effort(8, 2), .depth = 4, .lines = 2}},
      {"backgammon", {.depth = 2, .one_in = effort(8, 20)}}};
  for (const auto& [game, how] : cases) {
    SCOPED_TRACE(game);
    compare_with_minimax(*make("breadth", game), setup_of(game), how);
  }
}

TEST(Breadth, ADeeperSearchBeforeDoesNotChangeAValue) {
  const auto searcher = make("breadth", "kalah");
  along_random_games(setup_of("kalah"), effort(3, 1), [&](State& state) {
    if (state.outcome()) return;
    for (const int depth : {5, 2, 4}) {
      EXPECT_EQ(searcher->search(state, {.depth = depth}, {}, {}).lines[0].score.hundredths,
                minimax_value(state, depth));
    }
  });
}

TEST(Breadth, ReportsEachLevelAndSkipsRefutedBranches) {
  const auto state = state_of("checkers");
  std::vector<int> levels;
  const SearchReport report =
      make("breadth", "checkers")
          ->search(*state, {.depth = 6}, {},
                   [&](const SearchReport& so_far) { levels.push_back(so_far.depth); });
  EXPECT_THAT(levels, ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_LT(report.nodes, state->perft(6) / 4);
}

TEST(Breadth, KeepsTheSubtreeOfTheMovePlayed) {
  const auto searcher = make("breadth", "checkers");
  const Move played = searcher->search(*state_of("checkers"), {.depth = 8}, {}, {}).best_move();
  const auto state = state_of("checkers");
  state->push(played);
  const SearchReport kept = searcher->search(*state, {.depth = 7}, {}, {});
  const SearchReport fresh = search("breadth", *state, {.depth = 7});
  EXPECT_EQ(kept.lines[0].score, fresh.lines[0].score);
  EXPECT_LT(kept.nodes, fresh.nodes * 3 / 4);
}

TEST(Breadth, StopsAtItsMemoryLimitWithTheLastWholeLevel) {
  const auto state = state_of("checkers");
  const auto searcher = make("breadth", "checkers", {{"hash", "1"}});
  const SearchReport small = searcher->search(*state, {}, {}, {});
  EXPECT_EQ(small.lines[0].score, search("breadth", *state, {.depth = small.depth}).lines[0].score);
  EXPECT_GT(search("breadth", *state, {}, {{"hash", "8"}}).depth, small.depth);
  EXPECT_EQ(searcher->search(*state, {}, {}, {}).depth, small.depth);
}

int sign(int value) { return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0); }

TEST(Mcts, ProvesWhatMinimaxFinds) {
  const auto searcher = make("mcts", "tictactoe");
  along_random_games(setup_of("tictactoe"), effort(5, 1), [&](State& state) {
    if (state.outcome() || state.history().empty()) return;
    const Score score = searcher->search(state, {}, {}, {}).lines[0].score;
    const int exact = minimax_value(state, 9);
    EXPECT_EQ(sign(score.mate.value_or(0)), sign(exact)) << state.text();
    EXPECT_LE(std::abs(score.hundredths), std::abs(exact)) << "no proof is shorter than best play";
  });
}

TEST(Mcts, ProvesEndingsWithExtraTurns) {
  int proofs = 0;
  along_random_games(setup_of("kalah"), effort(6, 2), [&](State& state) {
    if (state.outcome()) return;
    const Score score = search("mcts", state, {.nodes = 300}, {{"hash", "1"}}).lines[0].score;
    if (!score.mate || std::abs(*score.mate) > 7) return;
    ++proofs;
    const int exact = minimax_value(state, std::abs(*score.mate));
    EXPECT_EQ(sign(exact), sign(*score.mate)) << state.text();
    EXPECT_GE(std::abs(exact), std::abs(score.hundredths)) << state.text();
  });
  EXPECT_GT(proofs, 0);
}

TEST(Mcts, KeepsItsTreeForAStateThatWasBuiltAfresh) {
  const auto searcher = make("mcts", "tictactoe");
  EXPECT_GT(searcher->search(*after("tictactoe", "b2"), {}, {}, {}).nodes, 0);
  EXPECT_EQ(searcher->search(*after("tictactoe", "b2 a1"), {}, {}, {}).nodes, 0);
  searcher->reset(0);
  EXPECT_GT(searcher->search(*after("tictactoe", "b2 a1"), {}, {}, {}).nodes, 0);
}

TEST(Mcts, GoesOnSimulatingWhenItsMemoryIsFull) {
  const auto state = state_of("connect4");
  const SearchReport report = search("mcts", *state, {.nodes = 60'000}, {{"hash", "1"}});
  EXPECT_EQ(report.nodes, 60'000);
  EXPECT_EQ(state->notate(report.best_move()), "4");
}

TEST(Mcts, TakesADepthAsAnAmountOfWork) {
  EXPECT_EQ(search("mcts", *state_of("connect4"), {.depth = 2}).nodes, 1000);
  EXPECT_EQ(search("mcts", *state_of("connect4"), {.depth = 2, .nodes = 10}).nodes, 10);
}

TEST(Mcts, AnotherSeedGivesOtherSimulations) {
  const auto searcher = make("mcts", "connect4");
  std::vector<std::vector<int>> scores;
  for (const std::uint64_t seed : {1, 2}) {
    searcher->reset(seed);
    const SearchReport report =
        searcher->search(*state_of("connect4"), {.nodes = 500, .lines = 7}, {}, {});
    scores.emplace_back();
    for (const Line& line : report.lines) scores.back().push_back(line.score.hundredths);
  }
  EXPECT_NE(scores[0], scores[1]);
}

TEST(Mcts, CountsThePointsOfAWinWithDice) {
  EXPECT_EQ(search("mcts", *state_of("dicerace", "7 0 a 1"), {.nodes = 100}).lines[0].score,
            Score{200});
}

// Were the three rolls taken as equally likely, the scores would be off by more than is allowed.
TEST(Mcts, ApproachesTheExpectedPointsWithWeightedDice) {
  for (const char* position : {"0 0 a 1", "0 1 a 1", "1 0 b 2"}) {
    const auto state = state_of("dicerace", position, {{"length", "3"}});
    const Score score = search("mcts", *state, {.nodes = 30'000}).lines[0].score;
    const Score exact = search("alphabeta", *state, {.depth = 16}).lines[0].score;
    EXPECT_NEAR(score.hundredths, exact.hundredths, 6) << position;
    EXPECT_FALSE(score.mate);
  }
}

TEST(DefaultSearcher, IsMctsOnlyWithoutAnEvaluationAndADepth) {
  const auto expect_default = [](const char* name, const char* game, const SearchLimits& limits,
                                 const KeyValues& options = {}) {
    const SearchReport chosen = search("", *state_of(game), limits, options);
    const SearchReport named = search(name, *state_of(game), limits, options);
    EXPECT_EQ(chosen.lines[0].moves, named.lines[0].moves) << name << " for " << game;
    EXPECT_EQ(chosen.nodes, named.nodes) << name << " for " << game;
  };
  expect_default("mcts", "tictactoe", {.nodes = 500});
  expect_default("mcts", "tictactoe", {.nodes = 500}, {{"threads", "1"}, {"hash", "1"}});
  expect_default("mcts", "tictactoe", {.depth = 2}, {{"exploration", "1"}});
  expect_default("mcts", "tictactoe", {.depth = 3, .simulations = 50});
  expect_default("alphabeta", "tictactoe", {.depth = 3, .nodes = 500});
  expect_default("alphabeta", "tictactoe", {.nodes = 500}, {{"selective", "false"}});
  expect_default("alphabeta", "checkers", {.nodes = 500});
}

TEST(DefaultSearcher, IsAlphaBetaWhereMctsIsNotLoaded) {
  const auto state = state_of("tictactoe");
  EXPECT_EQ(make_default_searcher(state->game(), {}, nullptr)->search(*state, {}, {}, {}).nodes,
            search("alphabeta", *state, {}).nodes);
}

}  // namespace
}  // namespace ply::test
