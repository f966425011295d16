// Schedules that grow, and the pairing of Swiss and knockout rounds.

#include <gtest/gtest.h>

#include <map>
#include <set>

#include <plyboard/base/random.hpp>

#include "match/tournament.hpp"

namespace ply {
namespace {

using SeatedGame = std::tuple<std::int64_t, int, int>;

/// Each game's opening and players, by its number.
std::map<GameId, SeatedGame> games_of(const Schedule& schedule) {
  std::map<GameId, SeatedGame> games;
  for (auto id = schedule.first_from(0); id; id = schedule.first_from(*id + 1)) {
    const Fixture fixture = schedule.fixture(*id);
    games[*id] = {fixture.round, fixture.players.first, fixture.players.second};
  }
  return games;
}

std::multiset<SeatedGame> in_any_order(const Schedule& schedule) {
  std::multiset<SeatedGame> games;
  for (const auto& [id, game] : games_of(schedule)) games.insert(game);
  return games;
}

TEST(Schedule, ThatHasGrownHasTheGamesOfAWholeOne) {
  for (const int per_opening : {1, 2, 3}) {
    for (const std::int64_t games : {1, 4, 7, 20}) {
      const Plan plan{.games = games, .games_per_opening = per_opening};
      const Schedule grown(6, plan, {.joined = {2, 0, 1, 0, 3, 1}, .openings = {2, 2, 5}});
      EXPECT_EQ(in_any_order(grown), in_any_order(Schedule(6, plan)));
      EXPECT_EQ(std::ssize(games_of(grown)), grown.size());
    }
  }
}

TEST(Schedule, KeepsItsNumbersWhenItGrows) {
  const auto after = games_of(Schedule(4, {.games = 9}, {.joined = {0, 0, 0, 1}, .openings = {3}}));
  for (const auto& [id, game] : games_of(Schedule(3, {.games = 5}))) EXPECT_EQ(after.at(id), game);
}

/// Plays a tournament in which `winner` decides each game.
Tournament played_out(int players, const Plan& plan, const auto& winner) {
  Schedule schedule(players, plan);
  Tournament tournament(players, plan, schedule);
  std::int64_t games = 0;
  for (auto id = schedule.first_from(0); id; id = schedule.first_from(*id + 1), ++games)
    tournament.add(schedule.fixture(*id), winner(schedule.fixture(*id).players), schedule);
  EXPECT_TRUE(tournament.is_over());
  EXPECT_EQ(games, schedule.size());
  return tournament;
}

std::optional<Side> higher_seed(PerSide<int> players) {
  return players.first < players.second ? Side::first : Side::second;
}

struct SwissFaults {
  int most_meetings = 0;  // a bye is one too
  int worst_imbalance = 0;
};

SwissFaults random_swiss(int players, int rounds, std::uint64_t seed) {
  Random random(seed);
  const Tournament tournament = played_out(
      players, {.format = Format::swiss, .games = 1, .rounds = rounds, .games_per_opening = 1},
      [&](PerSide<int>) {
        return random.below(4) == 0 ? std::nullopt : std::optional(both_sides.at(random.below(2)));
      });
  SwissFaults faults;
  std::map<std::pair<int, int>, int> meetings;
  std::map<int, int> imbalance;
  for (const Round& round : tournament.rounds()) {
    std::set<int> present;
    for (const Encounter& match : round) {
      const auto [first, second] = match.players;
      present.insert({first, second});
      faults.most_meetings = std::max(faults.most_meetings, ++meetings[std::minmax(first, second)]);
      if (match.is_bye()) continue;
      faults.worst_imbalance = std::max(
          {faults.worst_imbalance, std::abs(++imbalance[first]), std::abs(--imbalance[second])});
    }
    EXPECT_EQ(std::ssize(present), players + players % 2);
  }
  return faults;
}

TEST(Swiss, HasNoRematchInASmallFieldUntilAllHaveMet) {
  for (int players = 2; players <= 8; ++players) {
    const int all_meet = players + players % 2 - 1;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
      EXPECT_EQ(random_swiss(players, all_meet, seed).most_meetings, 1);
      EXPECT_EQ(random_swiss(players, 2 * all_meet, seed).most_meetings, 2);
    }
  }
}

TEST(Swiss, BalancesSidesWithoutRematchesInALargeField) {
  for (const int players : {20, 33, 200}) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
      const SwissFaults faults = random_swiss(players, 9, seed);
      EXPECT_EQ(faults.most_meetings, 1);
      EXPECT_LE(faults.worst_imbalance, 2);
    }
  }
}

TEST(Swiss, PairsEqualScores) {
  const Tournament tournament =
      played_out(32, {.format = Format::swiss, .games = 2, .rounds = 5}, higher_seed);
  std::map<int, std::int64_t> wins;
  for (const Round& round : tournament.rounds()) {
    for (const Encounter& match : round) {
      EXPECT_EQ(wins[match.players.first], wins[match.players.second]);
      for (const Side side : both_sides) wins[match.players[side]] += match.wins[side];
    }
  }
  EXPECT_EQ(tournament.ranking().front(), 0);
}

TEST(Knockout, KeepsTheHighestSeedsApartUntilTheEnd) {
  for (int players = 2; players <= 40; ++players) {
    const Tournament tournament =
        played_out(players, {.format = Format::knockout, .games = 1}, higher_seed);
    EXPECT_TRUE(std::ranges::is_sorted(tournament.ranking()));
  }
}

TEST(Knockout, StopsItsTieBreaksAtTheFirstLead) {
  int games = 0;
  const Tournament tournament = played_out(
      2, {.format = Format::knockout, .games = 2, .tiebreaks = 9},
      [&](PerSide<int>) { return ++games == 6 ? std::optional(Side::first) : std::nullopt; });
  EXPECT_EQ(games, 6);
  EXPECT_EQ(tournament.ranking().front(), 1);
}

}  // namespace
}  // namespace ply
