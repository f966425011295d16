#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include "match/standings.hpp"
#include "support/tables.hpp"

namespace ply {
namespace {

std::vector<std::int64_t> counts_in(const test::Row& row) {
  std::vector<std::int64_t> counts;
  for (const int column : row[1] == "penta" ? std::vector{2, 3, 4, 5, 6} : std::vector{9, 8, 7})
    counts.push_back(std::stoll(row[column]));
  return counts;
}

TEST(Statistics, MatchTheReferenceTable) {
  const auto file = test::reference_file("statistics.tsv");
  if (!file) GTEST_SKIP() << test::no_reference_data;
  for (const test::Row& row : test::read_tsv(*file)) {
    SCOPED_TRACE("row " + row[0]);
    const std::vector<std::int64_t> counts = counts_in(row);
    if (row[10] != "bayesian") {
      const Sprt sprt{.elo0 = std::stod(row[11]),
                      .elo1 = std::stod(row[12]),
                      .normalized = row[10] == "normalized"};
      EXPECT_NEAR(sprt.llr(counts), std::stod(row[20]), 0.01);
    }
    if (row[18] == "nan" || row[14] == "inf") continue;  // the reference has no finite value
    const EloEstimate estimate = EloEstimate::of(counts);
    EXPECT_NEAR(estimate.elo, std::stod(row[14]), 0.001);
    EXPECT_NEAR(estimate.error, std::stod(row[15]), 0.001);
    EXPECT_NEAR(estimate.normalized, std::stod(row[16]), 0.001);
    EXPECT_NEAR(estimate.normalized_error, std::stod(row[17]), 0.001);
    EXPECT_NEAR(100 * estimate.superiority, std::stod(row[18]), 0.01);
  }
}

TEST(Statistics, AreFiniteForAnyCounts) {
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    std::vector<std::int64_t> counts(trial % 2 == 0 ? 5 : 3);
    for (std::int64_t& count : counts)
      count = std::array{0, 0, 0, 1, 7, 100'000'000}[random.below(6)];
    SCOPED_TRACE(testing::PrintToString(counts));
    const EloEstimate e = EloEstimate::of(counts);
    EXPECT_TRUE(std::isfinite(e.elo + e.error + e.normalized + e.normalized_error + e.superiority));
    for (const Sprt& sprt : {Sprt{0, 5}, Sprt{-1000, 1000}, Sprt{0, 5, 0.05, 0.05, true},
                             Sprt{-200, 200, 0.05, 0.05, true}}) {
      EXPECT_TRUE(std::isfinite(sprt.llr(counts)));
    }
  }
}

TEST(Ratings, OfTwoPlayersSplitTheirEloDifference) {
  const PairingScore pairing{{0, 1}, {600, 700, 700}, {100, 200, 350, 200, 150}};
  const std::vector<Rating> ratings = fit_ratings(2, {pairing});
  const EloEstimate estimate = EloEstimate::of(pairing.counts());
  EXPECT_NEAR(ratings[0].elo, estimate.elo / 2, 1e-6);
  EXPECT_NEAR(ratings[1].elo, -estimate.elo / 2, 1e-6);
  EXPECT_NEAR(ratings[0].error, estimate.error / 2, 0.02);
  EXPECT_NEAR(fit_ratings(2, {pairing}, 1)[0].error, estimate.error, 0.04);
}

TEST(Ratings, RecoverTheStrengthsBehindARoundRobin) {
  const std::array strengths{250.0, 50.0, -100.0, -200.0};
  std::vector<PairingScore> pairings;
  const Schedule schedule(4, {.games = 1});
  for (const Pairing pairing : schedule.pairings()) {
    const auto wins =
        std::llround(1e6 / (1 + std::pow(10, (strengths[pairing.b] - strengths[pairing.a]) / 400)));
    pairings.push_back({pairing, {1'000'000 - wins, 0, wins}});
  }
  const std::vector<Rating> ratings = fit_ratings(4, pairings);
  for (int player = 0; player < 4; ++player)
    EXPECT_NEAR(ratings[player].elo, strengths[player], 0.01);
}

TEST(Ratings, StayFiniteAndInOrderWhenEveryPairingIsASweepOrUnplayed) {
  for (const std::int64_t games : {0, 1, 1'000'000'000}) {
    std::vector<PairingScore> pairings;
    const Schedule schedule(6, {.games = 1});
    for (const Pairing pairing : schedule.pairings()) pairings.push_back({pairing, {0, 0, games}});
    const std::vector<Rating> ratings = fit_ratings(6, pairings);
    for (int player = 0; player < 6; ++player) {
      EXPECT_TRUE(std::isfinite(ratings[player].elo + ratings[player].error));
      EXPECT_TRUE(player == 0 || games == 0 || ratings[player].elo < ratings[player - 1].elo);
    }
  }
}

// The first is fitted with sparse matrices, and the second with dense ones.
TEST(Ratings, OfAGauntletAreThoseOfARoundRobinWithTheSameGames) {
  constexpr int players = 300;
  Random random(1);
  const auto some = [&random] { return static_cast<std::int64_t>(1 + random.below(40)); };
  std::vector<PairingScore> gauntlet;
  std::vector<PairingScore> round_robin;
  const Schedule schedule(players, {.games = 1});
  for (const Pairing pairing : schedule.pairings()) {
    if (pairing.a == 0) gauntlet.push_back({pairing, {some(), some(), some()}});
    round_robin.push_back(pairing.a == 0 ? gauntlet.back() : PairingScore{pairing});
  }
  for (const std::optional<int> anchor :
       {std::optional<int>(), std::optional(0), std::optional(170)}) {
    const std::vector<Rating> sparse = fit_ratings(players, gauntlet, anchor);
    const std::vector<Rating> dense = fit_ratings(players, round_robin, anchor);
    for (int player = 0; player < players; ++player) {
      EXPECT_NEAR(sparse[player].elo, dense[player].elo, 1e-4);
      EXPECT_NEAR(sparse[player].error, dense[player].error, 1e-4);
    }
  }
  const std::vector<Rating> against_hub = fit_ratings(players, gauntlet, 0);
  for (const PairingScore& pairing : gauntlet)
    EXPECT_NEAR(against_hub[pairing.players.b].elo, -EloEstimate::of(pairing.counts()).elo, 1e-4);
}

GameHashes unlike_any_other(GameId id) { return {mix(id), mix(id / 2), mix(id)}; }

/// 200 pairs in which `a` wins every game. `play` gives a game's moves after its opening.
Standings sweep(int openings, const std::function<std::uint64_t(GameId)>& play) {
  Standings standings({.players = {"a", "b"}, .sprt = Sprt{0, 5}});
  for (GameId id = 0; id < 400; ++id) {
    const std::uint64_t opening = id / 2 % openings;
    standings.add(id, {Ending::rules, id % 2 == 0 ? Side::first : Side::second, 1},
                  {mix(opening, play(id)), opening, play(id)});
  }
  standings.finish();
  return standings;
}

TEST(Standings, CountEachOpeningOnceIfThePlayersNeverVary) {
  const Standings standings = sweep(8, [](GameId id) { return id % 2; });
  EXPECT_EQ(standings.pairings().front().pairs[4], 8);
  EXPECT_EQ(standings.pairings().front().all_games()[2], 400);
  EXPECT_EQ(standings.sprt()->now().pairs, 8);
  EXPECT_TRUE(standings.only_repeats(8));
  EXPECT_FALSE(standings.only_repeats(201));
}

TEST(Standings, AreNotFooledByAFewGamesThatDiffer) {
  const Standings standings = sweep(8, [](GameId id) { return id / 2 % 50 == 49 ? id : id % 2; });
  EXPECT_EQ(standings.sprt()->now().pairs, 8 + 4);
}

TEST(Standings, LeaveOutPairsInWhichOneSideNeverVaries) {
  EXPECT_EQ(sweep(8, [](GameId id) { return id % 2 * id; }).sprt()->now().pairs, 8);
}

TEST(Standings, CountWhatVaryingPlayersRepeatByChance) {
  const Standings standings = sweep(1, [](GameId id) { return mix(id) % 40; });
  // Most of the games have been seen before. The fifth pair alone is left out: it follows a repeat
  // among the first three replays, when the players have not yet shown that they vary.
  EXPECT_EQ(standings.uncounted(), 2);
  EXPECT_EQ(standings.pairings().front().pairs[4], 199);
}

TEST(Standings, DoNotDependOnTheOrderOfArrival) {
  const BatchInfo info{.players = {"a", "b"}, .sprt = Sprt{0, 30}};
  const auto result_of = [](GameId id) {
    const bool a_wins = mix(id) % 3 != 0;
    return GameResult{Ending::rules, a_wins == (id % 2 == 0) ? Side::first : Side::second, 1};
  };
  Standings forwards(info);
  Standings backwards(info);
  for (GameId id = 0; id < 1000; ++id) {
    forwards.add(id, result_of(id), unlike_any_other(id));
    backwards.add(999 - id, result_of(999 - id), unlike_any_other(999 - id));
  }
  EXPECT_EQ(forwards.sprt()->verdict(), SprtRun::Verdict::h1);
  EXPECT_LT(forwards.sprt()->now().pairs, 500);
  EXPECT_EQ(forwards.sprt()->now().pairs, backwards.sprt()->now().pairs);
  EXPECT_EQ(forwards.pairings().front().pairs, backwards.pairings().front().pairs);
}

}  // namespace
}  // namespace ply
