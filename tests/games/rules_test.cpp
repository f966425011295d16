// What holds for every game, and the rules of the two games too small for a file of their own.

#include <algorithm>
#include <map>
#include <set>

#include <gmock/gmock.h>

#include "support/samples.hpp"

namespace ply::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class EveryGame : public ::testing::TestWithParam<const char*> {
 protected:
  void at_each_position(const std::function<void(State&)>& check) const {
    along_random_games(setup_, effort(6, 1), [&](State& state) {
      if (HasFailure()) return;
      SCOPED_TRACE(state.text());
      check(state);
    });
  }

  GameSetup setup_ = GetParam() == std::string_view("chess960")
                         ? setup_of("chess", "", {{"variant", "chess960"}})
                         : setup_of(GetParam());
};

INSTANTIATE_TEST_SUITE_P(, EveryGame,
                         ::testing::Values("chess", "chess960", "checkers", "tictactoe", "connect4",
                                           "othello", "backgammon", "dicerace", "kalah", "hex",
                                           "breakthrough", "morris", "lions", "draughts", "shogi",
                                           "xiangqi"),
                         [](const auto& game) { return game.param; });

std::vector<std::string> cell_names(const View& view) {
  std::vector<std::string> names(view.cells.size());
  std::ranges::transform(view.cells, names.begin(), &Cell::name);
  return names;
}

TEST_P(EveryGame, TextParsesBackToTheSamePosition) {
  at_each_position([&](const State& state) {
    Warnings warnings;
    const auto parsed = setup_.game->parse(state.text(), setup_.options, warnings);
    EXPECT_TRUE(warnings.empty());
    EXPECT_EQ(parsed->text(), state.text());
    EXPECT_EQ(parsed->hash(), state.hash());
    EXPECT_EQ(parsed->evaluate(), state.evaluate());
    EXPECT_TRUE(std::ranges::equal(parsed->moves(), state.moves()));
  });
}

TEST_P(EveryGame, NotationAndTokenParseBackToTheMove) {
  at_each_position([](const State& state) {
    for (const Move move : state.moves()) {
      EXPECT_EQ(state.parse_move(state.notate(move)).bits, move.bits) << state.notate(move);
      EXPECT_EQ(state.parse_move(state.token(move)).bits, move.bits) << state.token(move);
      EXPECT_EQ(state.token(move).find(' '), std::string::npos);
    }
  });
}

TEST_P(EveryGame, NoTwoMovesHaveTheSameEffect) {
  at_each_position([](State& state) {
    std::set<std::uint64_t> reached;
    for (const Move move : state.moves()) {
      state.push(move);
      reached.insert(state.hash());
      state.pop();
    }
    EXPECT_EQ(reached.size(), state.moves().size());
  });
}

TEST_P(EveryGame, PopRestoresWhatACloneKeeps) {
  at_each_position([](State& state) {
    const auto before = state.clone();
    for (const Move move : before->moves()) {
      state.push(move);
      EXPECT_EQ(state.moves().size(), state.perft(1));
      state.pop();
    }
    EXPECT_EQ(state.text(), before->text());
    EXPECT_EQ(state.hash(), before->hash());
    EXPECT_EQ(ending(state), ending(*before));
    EXPECT_TRUE(std::ranges::equal(state.moves(), before->moves()));
    EXPECT_TRUE(std::ranges::equal(state.history(), before->history()));
  });
}

TEST_P(EveryGame, EveryMoveHasItsOwnPathsOverNamedCells) {
  const std::vector<std::string> names = cell_names(setup_.start()->view());
  at_each_position([&](const State& state) {
    ASSERT_EQ(cell_names(state.view()), names);
    if (state.chance_to_move()) return;
    std::set<std::pair<std::vector<int>, std::string>> entered;
    for (const Move move : state.moves()) {
      const Paths paths = state.paths(move);
      EXPECT_FALSE(paths.empty());
      for (const Path& path : paths) {
        EXPECT_TRUE(entered.emplace(path.cells, path.label).second) << state.notate(move);
        for (const int cell : path.cells) EXPECT_NE(names.at(cell), "");
      }
    }
  });
}

// Remembers the count for each position, which also counts the positions.
int count_games(State& state, std::map<std::uint64_t, int>& known) {
  if (const auto found = known.find(state.hash()); found != known.end()) return found->second;
  int games = state.outcome() ? 1 : 0;
  for (const Move move : state.moves()) {
    state.push(move);
    games += count_games(state, known);
    state.pop();
  }
  return known[state.hash()] = games;
}

TEST(TicTacToe, HasTheKnownNumbersOfGamesAndPositions) {
  std::map<std::uint64_t, int> known;
  EXPECT_EQ(count_games(*state_of("tictactoe"), known), 255168);
  EXPECT_EQ(known.size(), 5478);
}

TEST(TicTacToe, WritesTheTopRowFirst) {
  const auto state = state_of("tictactoe");
  play(*state, "a3 c3 B2");
  EXPECT_EQ(state->text(), "x.o/.x./... o");
  play(*state, "a1 c1");
  EXPECT_EQ(state->outcome().value().winner, Side::first);
}

TEST(TicTacToe, SaysWhyAPositionIsRefused) {
  const KeyValues cases{
      {".../.../...", "write three rows"},   {".../... x", "write three rows"},
      {"q../.../... x", "write three rows"}, {"........... x", "write three rows"},
      {".../.../... z", "write three rows"}, {".../.../... o", "turns alternate"},
      {"xx./.../... o", "turns alternate"},  {"xxx/oo./o.. x", "three in a row"}};
  for (const auto& row : cases) {
    EXPECT_THAT(refusal([&] { state_of("tictactoe", row.first); }), HasSubstr(row.second));
  }
}

TEST(DiceRace, RandomRollsFollowTheirWeights) {
  const auto state = state_of("dicerace");
  Random random(1);
  std::map<std::string, int> rolled;
  for (int i = 0; i < 6000; ++i) ++rolled[state->notate(state->random_move(random))];
  EXPECT_NEAR(rolled["1"], 3000, 150);
  EXPECT_NEAR(rolled["2"], 2000, 150);
  EXPECT_NEAR(rolled["3"], 1000, 150);
}

TEST(DiceRace, HasExtraTurnsAndDoubleWins) {
  const auto state = state_of("dicerace", "", {{"length", "4"}});
  play(*state, "3");
  EXPECT_THAT(state->view().dice, ElementsAre(3));
  play(*state, "run 1 run");
  EXPECT_EQ(state->outcome().value().winner, Side::first);
  EXPECT_EQ(state->outcome().value().points, 2);
}

}  // namespace
}  // namespace ply::test
