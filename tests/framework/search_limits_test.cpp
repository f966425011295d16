// When the search stops and what it costs. Nothing here depends on the speed of the machine.

#include <cstdlib>
#include <new>

#include <gmock/gmock.h>
#include <plyboard/toolkit/control.hpp>

#include "support/samples.hpp"

// The sanitizer has its own operator new, and checks more with it.
#ifndef __SANITIZE_ADDRESS__
namespace {
thread_local std::uint64_t allocations = 0;
}

void* operator new(std::size_t bytes) {
  ++allocations;
  if (void* memory = std::malloc(bytes == 0 ? 1 : bytes)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }
#endif

namespace ply::test {
namespace {

using namespace std::chrono_literals;
using ::testing::Contains;
using ::testing::ElementsAre;

std::unique_ptr<Searcher> searcher_for(const State& state, const KeyValues& options = {}) {
  return registry().create("", state.game(), options);
}

std::uint64_t bench_nodes(std::string_view game, const char* weights = "classic") {
  Bench bench = registry().game(game).info().bench;
  if (bench.positions.empty()) bench.positions.emplace_back();
  const auto searcher = searcher_for(*state_of(game), {{"weights", weights}});
  std::uint64_t nodes = 0;
  for (const std::string& position : bench.positions) {
    const auto state = state_of(game, position);
    for (Random dice(0); state->chance_to_move();) state->push(state->random_move(dice));
    searcher->reset(0);
    nodes += searcher->search(*state, {.depth = bench.depth}, {}, {}).nodes;
  }
  return nodes;
}

using toolkit::TimeBudget;

TimeBudget budget_for(const ClockReading& clock) { return TimeBudget::of({.clock = clock}); }

// A refactoring leaves these alone. A change to play updates them, with its match result.
TEST(Bench, NodeCountsAreUnchanged) {
  EXPECT_EQ(bench_nodes("chess"), 693666);
  EXPECT_EQ(bench_nodes("checkers"), 597262);
  EXPECT_EQ(bench_nodes("tictactoe"), 5333);
  EXPECT_EQ(bench_nodes("connect4"), 1220533);
  EXPECT_EQ(bench_nodes("othello"), 154945);
  EXPECT_EQ(bench_nodes("backgammon"), 23162);
}

TEST(Bench, NodeCountsWithTheShippedNetworksAreUnchanged) {
  EXPECT_EQ(bench_nodes("chess", "default"), 562398);
  EXPECT_EQ(bench_nodes("checkers", "default"), 179602);
  EXPECT_EQ(bench_nodes("connect4", "default"), 1295145);
  EXPECT_EQ(bench_nodes("othello", "default"), 14193);
  EXPECT_EQ(bench_nodes("backgammon", "default"), 49289);
}

TEST(SearchLimits, ReportsEveryDepthUpToTheLimit) {
  const auto state = state_of("chess");
  std::vector<int> depths;
  const SearchReport report = searcher_for(*state)->search(
      *state, {.depth = 4}, {},
      [&](const SearchReport& so_far) { depths.push_back(so_far.depth); });
  EXPECT_THAT(depths, ElementsAre(1, 2, 3, 4));
  EXPECT_EQ(report.depth, 4);
}

TEST(SearchLimits, KeepsToANodeLimitExactly) {
  for (const char* game : {"chess", "checkers"}) {
    const auto state = state_of(game);
    for (const std::uint64_t nodes : {100, 512, 513, 20'000}) {
      EXPECT_EQ(searcher_for(*state)->search(*state, {.nodes = nodes}, {}, {}).nodes, nodes);
    }
  }
}

TEST(SearchLimits, DepthAndNodeLimitsRepeatAfterAReset) {
  for (const char* game : {"chess", "checkers", "tictactoe", "dicerace"}) {
    const auto state = state_of(game);
    if (state->chance_to_move()) play(*state, "2");
    const auto searcher = searcher_for(*state);
    for (const SearchLimits& limits : {SearchLimits{.depth = 5}, SearchLimits{.nodes = 3000}}) {
      const SearchReport fresh = searcher_for(*state)->search(*state, limits, {}, {});
      searcher->search(*state, {.depth = 4}, {}, {});
      searcher->reset(0);
      const SearchReport again = searcher->search(*state, limits, {}, {});
      EXPECT_EQ(again.nodes, fresh.nodes) << game;
      EXPECT_EQ(again.lines[0].score, fresh.lines[0].score) << game;
      EXPECT_EQ(again.lines[0].moves, fresh.lines[0].moves) << game;
    }
  }
}

TEST(SearchLimits, HoweverSoonItEndsTheMoveIsBetterThanAGuess) {
  const auto state = state_of("chess", "4k3/8/8/3q4/8/8/PP6/3RK3 w - -");
  std::stop_source stopped;
  stopped.request_stop();
  for (const char* threads : {"1", "16"}) {
    const auto searcher = searcher_for(*state, {{"threads", threads}});
    const auto move_under = [&](const SearchLimits& limits, const std::stop_token& stop) {
      return state->notate(searcher->search(*state, limits, stop, {}).best_move());
    };
    for (int attempt = 0; attempt < 10; ++attempt) {
      EXPECT_EQ(move_under({}, stopped.get_token()), "Rxd5");
      EXPECT_EQ(move_under({.nodes = 1}, {}), "Rxd5");
      EXPECT_EQ(move_under({.movetime = 0ms}, {}), "Rxd5");
      EXPECT_EQ(move_under({.clock = ClockReading{}}, {}), "Rxd5");
    }
  }
}

TEST(SearchLimits, AStopEndsAnUnlimitedSearchWithALegalMove) {
  const auto state = state_of("chess");
  std::stop_source stop;
  const SearchReport report =
      searcher_for(*state, {{"threads", "2"}})
          ->search(*state, {}, stop.get_token(), [&](const SearchReport& so_far) {
            if (so_far.depth == 3) stop.request_stop();
          });
  EXPECT_GE(report.depth, 3);
  EXPECT_THAT(state->moves(), Contains(report.best_move()));
}

TEST(SearchLimits, TimeDoesNotCountWhilePondering) {
  const auto state = state_of("chess");
  const std::atomic<bool> pondering = true;
  const SearchLimits limits{.depth = 5, .movetime = 0ms, .pondering = &pondering};
  EXPECT_EQ(searcher_for(*state)->search(*state, limits, {}, {}).depth, 5);
}

TEST(SearchLimits, SpendsNoClockOnAnOnlyMove) {
  const auto state = state_of("checkers");
  play(*state, "11-15 22-18");
  EXPECT_EQ(searcher_for(*state)->search(*state, {.clock = ClockReading{1h}}, {}, {}).depth, 1);
}

TEST(SearchCost, AllocatesPerIterationAndNotPerNode) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "allocations are not counted under the sanitizer";
#else
  for (const char* game : {"chess", "checkers"}) {
    const auto state = state_of(game);
    const auto searcher = searcher_for(*state);
    const std::uint64_t before = allocations;
    searcher->search(*state, {.nodes = 300'000}, {}, {});
    const std::uint64_t made = allocations - before;
    EXPECT_GT(made, 0) << "the plugin's allocations are not being counted";
    EXPECT_LT(made, 200) << game;
  }
#endif
}

TEST(Deepening, NeverPlaysAMoveThatItHasJustProvedLostWhileOthersAreOpen) {
  const auto searcher =
      searcher_for(*state_of("connect4"), {{"hash", "1"}, {"weights", "classic"}});
  int searches = 0;
  along_random_games(setup_of("connect4"), 6, [&](State& position) {
    if (position.outcome()) return;
    for (std::uint64_t nodes = 20; nodes < 2000; nodes += nodes / 4) {
      searcher->reset(0);
      const SearchReport cut = searcher->search(position, {.nodes = nodes}, {}, {});
      if (cut.lines[0].score.mate.value_or(0) >= 0) continue;
      ++searches;
      searcher->reset(0);
      const SearchReport whole = searcher->search(position, {.depth = cut.depth + 2}, {}, {});
      ASSERT_LT(whole.lines[0].score.mate.value_or(0), 0) << position.text() << ", " << nodes;
    }
  });
  EXPECT_GT(searches, 0);
}

TEST(TimeBudget, IsEndlessWithoutATimeLimit) {
  EXPECT_EQ(TimeBudget::of({.depth = 3}).hard, Duration::max());
}

TEST(TimeBudget, SpendsAMoveTimeWholeUnlessTheClockIsShorter) {
  EXPECT_EQ(TimeBudget::of({.movetime = 2s}).hard, 2s);
  EXPECT_GE(TimeBudget::of({.movetime = 2s}).soft, 2s);
  EXPECT_LT(TimeBudget::of({.movetime = 2s, .clock = ClockReading{1s}}).hard, 1s);
}

TEST(TimeBudget, NeverSpendsTheWholeClock) {
  for (const Duration remaining : {1ms, 50ms, 1000ms, 3'600'000ms}) {
    for (const Duration increment : {0ms, 100ms, 30'000ms}) {
      for (const int moves_to_go : {0, 1, 2, 40}) {
        const TimeBudget budget = budget_for({remaining, increment, moves_to_go});
        EXPECT_GT(budget.soft, 0us);
        EXPECT_LE(budget.soft, budget.hard);
        EXPECT_LT(budget.hard, remaining);
      }
    }
  }
  EXPECT_EQ(budget_for({-1s}).hard, 0us);
}

TEST(TimeBudget, KeepsEnoughForTwoPausesInAnEndlessGame) {
  ClockReading clock{1s, 10ms};
  for (int move = 0; move < 500; ++move)
    clock.remaining += clock.increment - budget_for(clock).hard;
  EXPECT_GT(clock.remaining, 2 * 125ms);
}

TEST(TimeBudget, GrowsWithTheIncrementAndNearTheControl) {
  EXPECT_GT(budget_for({60s, 1s}).soft, budget_for({60s}).soft);
  EXPECT_GT(budget_for({60s, 0s, 5}).soft, budget_for({60s}).soft);
}

}  // namespace
}  // namespace ply::test
