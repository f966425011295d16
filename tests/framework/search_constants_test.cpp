// The search's constants as options, and what a search tells of itself.

#include <ranges>

#include <gmock/gmock.h>
#include <plyboard/toolkit/chances.hpp>

#include "search/constants.hpp"
#include "support/samples.hpp"

namespace ply::test {
namespace {

SearchReport search_with(const State& state, const SearchLimits& limits, KeyValues constants = {},
                         const SearchProgress& progress = {}) {
  constants.emplace_back("hash", "1");
  return registry()
      .create("alphabeta", state.game(), constants)
      ->search(state, limits, {}, progress);
}

TEST(SearchConstants, AreEveryMemberButTheGamesUnits) {
  SearchParams params;
  int next = 1000;
  std::size_t switches = 0;
  for (const SearchConstant& constant : search_constants()) constant.set(params, ++next);
  for (const SearchConstant& constant : search_constants() | std::views::reverse) {
    const bool is_switch = constant.max == 1;
    switches += is_switch ? 1 : 0;
    EXPECT_EQ(constant.value_in(params), is_switch ? 1 : next) << constant.name;
    --next;
  }
  // The switches take the room of six numbers.
  EXPECT_EQ(sizeof params / sizeof(int), 2 + search_constants().size() - switches + 6);
}

TEST(SearchConstants, AGamesOwnValuesAreInRangeAndChangeNothing) {
  for (const char* game : {"chess", "checkers", "othello", "backgammon"}) {
    const auto state = state_of(game);
    while (state->chance_to_move()) state->push(state->moves().front());
    // A network may bring values of its own.
    const KeyValues classic{{"weights", "classic"}};
    KeyValues own = classic;
    for (const SearchConstant& constant : search_constants()) {
      own.emplace_back(constant.name,
                       std::to_string(constant.value_in(search_params_of(state->game()))));
    }
    const SearchLimits limits{.depth = state->game().has_chance() ? 2 : 7};
    EXPECT_EQ(search_with(*state, limits, own).nodes, search_with(*state, limits, classic).nodes)
        << game;
  }
}

TEST(SearchConstants, TurnOnPruningThatAGameLeavesOff) {
  const auto state = state_of("othello");
  const auto nodes_with = [&](const char* name, const char* value) {
    return search_with(*state, {.depth = 9}, {{"weights", "classic"}, {name, value}}).nodes;
  };
  const std::uint64_t plain = nodes_with("reduction_scale", "0");
  for (const char* name : {"reduction_scale", "reverse_futility_depth", "futility_depth"})
    EXPECT_LT(nodes_with(name, "60"), plain) << name;
  EXPECT_LT(nodes_with("probcut_depth", "1"), plain);
}

TEST(SearchConstants, LookingAheadLeavesTheValueAlone) {
  Random random(5);
  const auto state = state_of("othello");
  for (int ply = 0; ply < 30; ++ply, state->push(state->random_move(random))) {
    const auto score_with = [&](KeyValues constants) {
      constants.emplace_back("weights", "classic");
      return search_with(*state, {.depth = 4}, std::move(constants)).lines.front().score.hundredths;
    };
    EXPECT_EQ(score_with({{"lookahead_depth", "1"}}), score_with({})) << state->text();
  }
}

TEST(SearchConstants, LookingAheadOrdersMovesBetterThanHistoryAlone) {
  const auto state = state_of("othello");
  play(*state, "f5 d6 c3 d3 c4 f4 c5 b3 c2 e6 c6 b4 b5 d2");
  const auto nodes_from = [&](const char* depth) {
    return search_with(*state, {.depth = 8}, {{"selective", "false"}, {"lookahead_depth", depth}})
        .nodes;
  };
  EXPECT_LT(nodes_from("2"), nodes_from("0"));
}

TEST(SearchConstants, AnEndingCanBeWorthItsMargin) {
  // f4 takes every disc, which counts as 64-0.
  const auto state = state_of("othello");
  play(*state, "d3 c3 b3 d2 e1 d6 d7 e3");
  const auto score_with = [&](const char* value) {
    return search_with(*state, {.depth = 1}, {{"plays_for_margin", value}}).lines.front().score;
  };
  EXPECT_EQ(score_with("0").mate, 1);
  EXPECT_EQ(score_with("1").mate, std::nullopt);
  EXPECT_EQ(score_with("1").hundredths, 6400);
}

TEST(SearchConstants, ASoftLimitOnNodesEndsWithAWholeIteration) {
  const auto state = state_of("chess");
  std::vector<std::uint64_t> nodes;
  const SearchReport report =
      search_with(*state, {.nodes = 100'000}, {{"nodes_soft", "5"}},
                  [&](const SearchReport& so_far) { nodes.push_back(so_far.nodes); });
  EXPECT_EQ(report.nodes, nodes.back());
  EXPECT_GE(report.nodes, 5000);
  EXPECT_LT(nodes.at(nodes.size() - 2), 5000);
}

TEST(SearchConstants, ALeadFadesWhileNothingHappens) {
  const auto score_after = [](const std::string& plies, const char* fading) {
    const auto state = state_of("chess", "1r4k1/8/8/p7/P7/8/8/R2N11K1 w - - " + plies + " 80");
    return search_with(*state, {.depth = 1}, {{"fading_plies", fading}}).lines[0].score.hundredths;
  };
  EXPECT_EQ(score_after("80", "0"), score_after("0", "0"));
  EXPECT_LT(score_after("80", "160"), score_after("0", "160") * 6 / 10);
}

TEST(SearchConstants, AConfirmedPassSeesThroughZugzwang) {
  // After Kh6 Black would like to pass, as every move loses.
  const auto state = state_of("chess", "1q1k4/2Rr4/8/2Q3K1/8/8/8/8 w - - 0 1");
  const SearchReport report = search_with(*state, {.depth = 14}, {{"null_move_check_depth", "1"}});
  EXPECT_EQ(state->notate(report.best_move()), "Kh6");
}

TEST(SearchConstants, AnyValuesInRangeGiveALegalMove) {
  Random random(3);
  for (int trial = 0; trial < effort(60, 10); ++trial) {
    KeyValues values;
    for (const SearchConstant& constant : search_constants()) {
      if (random.below(2) == 0) continue;
      values.emplace_back(constant.name,
                          std::to_string(random.below(2) == 0 ? constant.min : constant.max));
    }
    const auto state = state_of(std::array{"chess", "checkers", "othello", "morris"}.at(trial % 4));
    const SearchLimits limits{.nodes = 10'000, .clock = ClockReading{std::chrono::seconds(60)}};
    EXPECT_THAT(state->moves(),
                ::testing::Contains(search_with(*state, limits, values).best_move()));
  }
}

TEST(SearchReport, TellsOfItsLongestLineItsTableAndItsRootMoves) {
  const auto state = state_of("chess");
  std::vector<int> numbers_at_depth_one;
  const SearchLimits limits{.depth = 9, .on_root_move = [&](Move /*move*/, int number, int depth) {
                              if (depth == 1) numbers_at_depth_one.push_back(number);
                            }};
  std::vector<int> fullness;
  const SearchReport report = search_with(*state, limits, {}, [&](const SearchReport& so_far) {
    fullness.push_back(so_far.hash_full.value());
  });
  EXPECT_GE(report.selective_depth, report.lines.front().moves.size());
  EXPECT_EQ(numbers_at_depth_one.size(), 20);
  EXPECT_EQ(numbers_at_depth_one.back(), 20);
  EXPECT_TRUE(std::ranges::is_sorted(fullness));
  EXPECT_LT(fullness.front(), 10);
  EXPECT_GT(fullness.back(), 50);
}

TEST(Chances, FollowTheGamesLeadAndItsDraws) {
  for (const int draws : {0, 30, 90}) {
    const GameInfo game{.winning_lead = 200, .draw_percent = draws};
    EXPECT_NEAR(toolkit::chances_of({0}, game).draw, draws / 100.0, 1e-9);
    const auto [win, draw, loss] = toolkit::chances_of({200}, game);
    EXPECT_NEAR(win + draw / 2, 0.75, 1e-9);
    EXPECT_NEAR(toolkit::chances_of({-200}, game).win, loss, 1e-9);
    EXPECT_NEAR(toolkit::chances_of({30'000}, game).win, 1, 1e-9);
    EXPECT_EQ(toolkit::chances_of(Score::mate_in(-4), game).loss, 1);
  }
}

}  // namespace
}  // namespace ply::test
