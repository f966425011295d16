// What backgammon's stakes are worth, through the ability that any game may have.

#include <gtest/gtest.h>
#include <plyboard/abilities/stakes.hpp>

#include "support/samples.hpp"

namespace ply::test {
namespace {

/// White's chances of a match to 25, once it has won the game that is played at that score.
double chances_after_a_win(int own_away, int other_away, bool is_crawford = false) {
  GameSetup game = setup_of("backgammon");
  Warnings none;
  game.set_position("XGID=-b----E-C---eE---c-e----B-:0:0:1:00:" + std::to_string(25 - other_away) +
                        ':' + std::to_string(25 - own_away) + (is_crawford ? ":1" : ":0") +
                        ":25:10",
                    none);
  const std::unique_ptr<State> state = game.start();
  return (1 + state->ability<ability::Stakes>()->worth_of_win(*state, Side::first, 1)) / 2;
}

// Published tables, which come from rollouts, differ among themselves by about a point.
TEST(MatchEquities, AreNearThePublishedOnes) {
  EXPECT_NEAR(chances_after_a_win(2, 2), 0.68, 0.01);
  EXPECT_NEAR(chances_after_a_win(2, 3), 0.75, 0.01);
  EXPECT_NEAR(chances_after_a_win(2, 4), 0.82, 0.01);
  EXPECT_NEAR(chances_after_a_win(3, 3), 0.60, 0.01);
  EXPECT_NEAR(chances_after_a_win(3, 4), 0.67, 0.01);
  EXPECT_NEAR(chances_after_a_win(4, 5), 0.65, 0.01);
  EXPECT_NEAR(chances_after_a_win(4, 7), 0.76, 0.01);
  EXPECT_NEAR(chances_after_a_win(3, 1, true), 0.49, 0.01);
  EXPECT_NEAR(chances_after_a_win(4, 1, true), 0.32, 0.01);
}

TEST(MatchEquities, RiseWithEveryPoint) {
  for (int other = 2; other < 25; ++other) {
    EXPECT_DOUBLE_EQ(chances_after_a_win(other + 1, other), 0.5);
    for (int own = 2; own < 25; ++own)
      EXPECT_GT(chances_after_a_win(own, other), chances_after_a_win(own + 1, other));
  }
}

TEST(Stakes, NoRandomGameEndsOutsideTheGradesThatWerePossible) {
  Random random(2);
  for (int game = 0; game < effort(300, 20); ++game) {
    const auto state = state_of("backgammon");
    const ability::Stakes& stakes = *state->ability<ability::Stakes>();
    while (!state->outcome()) state->push(state->random_move(random));
    const Outcome end = *state->outcome();
    const Side loser = opponent(*end.winner);
    while (!state->history().empty()) {
      state->pop();
      ASSERT_LE(stakes.least_loss(*state, loser), end.points) << state->text();
      ASSERT_GE(stakes.worst_loss(*state, loser), end.points) << state->text();
      ASSERT_EQ(stakes.least_loss(*state, *end.winner), 1) << state->text();
      ASSERT_NEAR(stakes.guess_odds(*state, 0.7).points(state->to_move()), 0.7, 1e-9);
    }
  }
}

}  // namespace
}  // namespace ply::test
