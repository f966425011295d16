// Searches on several threads. Small, so that it is quick to build again under ThreadSanitizer.

#include <algorithm>
#include <thread>

#include <gtest/gtest.h>

#include "base/log.hpp"
#include "game/setup.hpp"
#include "plugin/registry.hpp"

namespace ply {
namespace {

const Registry& registry() {
  static const std::unique_ptr<Logger> log = make_logger(LogLevel::error, "");
  static const Registry loaded(Registry::search_path({}, *log), *log);
  return loaded;
}

std::unique_ptr<Searcher> searcher_on_threads() {
  return registry().create("", registry().game("chess"), {{"threads", "3"}, {"hash", "1"}});
}

TEST(Threads, ShareOneTableThroughAGame) {
  const std::unique_ptr<State> state = set_up(registry().game("chess")).start();
  const std::unique_ptr<Searcher> searcher = searcher_on_threads();
  for (int ply = 0; ply < 8; ++ply) {
    const Move move =
        searcher->search(*state, {.nodes = 20'000, .lines = 1 + ply % 2}, {}, {}).best_move();
    ASSERT_EQ(std::ranges::count(state->moves(), move), 1);
    state->push(move);
  }
}

TEST(Threads, PonderUntilAnotherThreadEndsIt) {
  const std::unique_ptr<State> state = set_up(registry().game("chess")).start();
  const std::unique_ptr<Searcher> searcher = searcher_on_threads();
  for (const bool by_stop : {false, true}) {
    std::atomic<bool> pondering = true;
    std::atomic<int> depth = 0;
    std::stop_source stop;
    const std::jthread host([&] {
      while (depth < 6) std::this_thread::yield();
      by_stop ? static_cast<void>(stop.request_stop()) : pondering.store(false);
    });
    const SearchReport report = searcher->search(
        *state, {.movetime = Duration{}, .pondering = &pondering}, stop.get_token(),
        [&](const SearchReport& so_far) { depth = so_far.depth; });
    EXPECT_GE(report.depth, 6);
  }
}

}  // namespace
}  // namespace ply
