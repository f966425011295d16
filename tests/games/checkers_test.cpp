#include <gmock/gmock.h>
#include <plyboard/base/text.hpp>

#include "support/samples.hpp"
#include "support/tables.hpp"

namespace ply::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::UnorderedElementsAre;

std::string why_refused(const State& state, std::string_view move) {
  return refusal([&] { state.parse_move(move); });
}

std::string turned_round(std::string_view squares) {
  std::string turned;
  for (std::string_view item : split(squares, ',')) {
    if (item.empty()) continue;
    if (item.starts_with('K')) turned += 'K', item.remove_prefix(1);
    turned += std::to_string(33 - parse_integer(item).value()) + ",";
  }
  return turned;
}

std::string with_sides_swapped(const std::string& fen) {
  const std::vector<std::string_view> fields = split(fen, ':');
  return (fields[0] == "B" ? "W:W" : "B:W") + turned_round(fields[2].substr(1)) + ":B" +
         turned_round(fields[1].substr(1));
}

// Plays king moves that neither allow a jump nor end the game, for as long as there are any.
void wander(State& state) {
  Random random(1);
  for (int tries = 0; tries < 2000 && !state.outcome(); ++tries) {
    state.push(state.random_move(random));
    const bool allows_jump = move_names(state).at(0).find('x') != std::string::npos;
    if (allows_jump || ending(state) == "threefold repetition") state.pop();
  }
}

TEST(Checkers, AJumpIsForced) {
  const auto state = state_of("checkers");
  play(*state, "11-15 22-18");
  EXPECT_THAT(move_names(*state), ElementsAre("15x22"));
  EXPECT_THAT(why_refused(*state, "9-13"), HasSubstr("must be taken; did you mean 15x22?"));
}

TEST(Checkers, AJumpGoesOnToItsEndButNeedNotBeTheLongest) {
  const auto state = state_of("checkers", "B:W14,16,23:B9,12");
  EXPECT_THAT(move_names(*state), UnorderedElementsAre("9x18x27", "12x19x26"));
  EXPECT_THAT(why_refused(*state, "9x18"), HasSubstr("must go on"));
  play(*state, "9x27");
  EXPECT_EQ(state->text(), "W:W16:B12,27");
  EXPECT_THAT(move_names(*state_of("checkers", "B:W8,14,23:B4,9")),
              UnorderedElementsAre("9x18x27", "4x11"));
}

TEST(Checkers, CrowningEndsTheMove) {
  const auto state = state_of("checkers", "B:W26,27:B22");
  EXPECT_THAT(move_names(*state), ElementsAre("22x31"));
  play(*state, "22x31");
  EXPECT_EQ(state->text(), "W:W27:BK31");
  EXPECT_THAT(move_names(*state_of("checkers", "B:W26,27:BK22")), ElementsAre("22x31x24"));
}

TEST(Checkers, OnlyAKingGoesBackwards) {
  const auto state = state_of("checkers", "B:W14:B18");
  EXPECT_THAT(move_names(*state), UnorderedElementsAre("18-22", "18-23"));
  EXPECT_THAT(why_refused(*state, "18-15"), HasSubstr("only a king"));
  EXPECT_THAT(move_names(*state_of("checkers", "B:W14:BK18")), ElementsAre("18x9"));
}

TEST(Checkers, ARingIsOneMoveWithTwoPaths) {
  const auto state = state_of("checkers", "B:W14,15,22,23:BK10");
  ASSERT_EQ(state->moves().size(), 1);
  EXPECT_EQ(state->paths(state->moves()[0]).size(), 2);
  EXPECT_EQ(state->parse_move("10x17x26x19x10"), state->parse_move("10x19x26x17x10"));
  play(*state, "10x10");
  EXPECT_EQ(state->text(), "W:W:BK10");
  EXPECT_EQ(ending(*state), "all pieces captured");
}

TEST(Checkers, JumpsThatShareTheirEndsNeedTheirRoute) {
  const auto state = state_of("checkers", "B:W14,15,22,23:B10");
  EXPECT_THAT(why_refused(*state, "10x26"), HasSubstr("ambiguous"));
  play(*state, "10x17x26");
  EXPECT_EQ(state->text(), "W:W15,23:B26");
}

TEST(Checkers, ABlockedSideLoses) {
  const auto state = state_of("checkers", "B:W32:B28");
  EXPECT_EQ(ending(*state), "all pieces blocked");
  EXPECT_EQ(state->outcome().value().winner, Side::second);
}

TEST(Checkers, TheThirdOccurrenceDraws) {
  const auto state = state_of("checkers", "B:WK32:BK1");
  play(*state, "1-5 32-28 5-1 28-32 1-5 32-28 5-1");
  EXPECT_EQ(ending(*state), "");
  play(*state, "28-32");
  EXPECT_EQ(ending(*state), "threefold repetition");
}

TEST(Checkers, FortyMovesEachSinceAManMovedDraw) {
  const auto state = state_of("checkers", "B:WK29,K30:BK1,27");
  play(*state, "1-5 29-25 27-32");
  wander(*state);
  EXPECT_EQ(ending(*state), "40 moves each without progress");
  EXPECT_EQ(state->history().size(), 3 + 80);
}

TEST(Checkers, ReadsLooseFens) {
  EXPECT_EQ(state_of("checkers", "B:W21-32:B1-12")->text(), state_of("checkers")->text());
  EXPECT_EQ(state_of("checkers", "w: b2, k1 :w30.")->text(), "W:W30:BK1,2");
  GameSetup setup = setup_of("checkers");
  Warnings warnings;
  setup.set_position("W:W20:B30", warnings);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("man on 30 stands uncrowned")));
}

TEST(Checkers, SaysWhyAFenIsRefused) {
  const KeyValues cases{
      {"B:W21", "write the mover"},           {"X:W21:B1", "write the mover"},
      {"B:W21:W1", "write the mover"},        {"B::", "write the mover"},
      {"B:W33:B1", "'33' is not a square"},   {"B:WK:B1", "is not a square"},
      {"B:W24-21:B1", "runs backwards"},      {"B:W9:B9", "square 9 holds two pieces"},
      {"B:W20-32:B1", "White has 13 pieces"}, {"B:W:B1", "White has no pieces"}};
  for (const auto& row : cases) {
    EXPECT_THAT(refusal([&] { state_of("checkers", row.first); }), HasSubstr(row.second));
  }
}

TEST(Checkers, PlaysEveryBallotToItsPosition) {
  const auto file = reference_file("checkers/ballots.tsv");
  if (!file) GTEST_SKIP() << no_reference_data;
  for (const Row& row : read_tsv(*file)) {
    const auto state = state_of("checkers");
    play(*state, row.at(1));
    EXPECT_EQ(state->text(), row.at(3)) << row[1];
  }
}

TEST(Checkers, TheEvaluationFavoursNeitherColour) {
  along_random_games(setup_of("checkers"), effort(50, 3), [](const State& state) {
    EXPECT_EQ(state.evaluate(), state_of("checkers", with_sides_swapped(state.text()))->evaluate())
        << state.text();
  });
}

TEST(Checkers, TheEvaluationIsForTheMover) {
  EXPECT_GT(state_of("checkers", "B:W30:B1,2,3")->evaluate(), 150);
  EXPECT_LT(state_of("checkers", "W:W30:B1,2,3")->evaluate().value(), -150);
}

}  // namespace
}  // namespace ply::test
