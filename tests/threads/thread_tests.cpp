// Searches on several threads. Small, so that it is quick to build again under ThreadSanitizer.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <utility>

#include <gtest/gtest.h>
#include <plyboard/detail/tablebases.hpp>

#include "base/log.hpp"
#include "base/scratch_folder.hpp"
#include "game/setup.hpp"
#include "plugin/registry.hpp"
#include "retrograde/table_maker.hpp"
#include "search/solve.hpp"

namespace ply {
namespace {

const Registry& registry() {
  static const std::unique_ptr<Logger> log = make_logger(LogLevel::error, "");
  static const Registry loaded(libraries_in(plugin_paths({}, *log).folders), *log);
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

TEST(Threads, SolveTogether) {
  GameSetup game = set_up(registry().game("chess"));
  game.position = "8/8/8/8/8/4k3/8/2K4Q w - - 0 1";
  const Solution solution =
      solve(*game.start(), {.mebibytes = 1, .nodes = 900'000, .threads = 3}, {}, {});
  EXPECT_GT(solution.depth, 5);
}

TEST(Threads, MakeEndgameTablesAndShareTheirCache) {
  const ScratchFolder folder;
  GameSetup game = set_up(registry().game("chess"));
  TableMaker({game, 3}, folder.path(), available_memory(), {3})
      .run([](double /*done*/, const std::string& /*table*/) {});
  game.position = "8/8/3k4/8/3r4/2P5/4K3/8 w - - 0 1";  // cxd4 is a draw by the tables
  const std::unique_ptr<Searcher> searcher = registry().create(
      "", *game.game, {{"threads", "3"}, {"hash", "1"}, {"tablebases", folder.path()}});
  const SearchReport report = searcher->search(*game.start(), {.depth = 7}, {}, {});
  EXPECT_EQ(report.lines.front().score, Score{});
  EXPECT_GT(report.table_hits, 0U);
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

TEST(Threads, ShareOneMonteCarloTree) {
  const std::unique_ptr<State> state = set_up(registry().game("chess")).start();
  for (const char* weights : {"none", "default"}) {
    const std::unique_ptr<Searcher> searcher = registry().create(
        "mcts", state->game(), {{"threads", "3"}, {"hash", "1"}, {"weights", weights}});
    const SearchReport report = searcher->search(*state, {.nodes = 600, .lines = 20}, {},
                                                 [&](const SearchReport& /*so_far*/) {});
    std::uint64_t visits = 0;
    for (const Line& line : report.lines) visits += line.visits;
    EXPECT_EQ(visits, report.nodes);
  }
}

// Fathom loads a table when it is first needed, and frees them all when a folder is added.
TEST(Threads, ProbeEndgameTablesWhileOthersAreOpened) {
  if (!HAS_FATHOM) GTEST_SKIP() << "chess was built without Fathom";
  const char* reference = std::getenv("PLYBOARD_REFERENCE_DATA");
  if (reference == nullptr || *reference == '\0')
    GTEST_SKIP() << "PLYBOARD_REFERENCE_DATA is not set";
  std::string folder = std::string(reference) + "/chess/syzygy";
  const Game& chess = registry().game("chess");
  GameSetup game = set_up(chess);
  game.position = "8/8/3k4/8/3r4/2P1K3/8/n7 w - - 0 1";  // cxd4 is a draw by the tables
  const std::unique_ptr<State> state = game.start();
  const std::unique_ptr<Searcher> searcher =
      registry().create("", chess, {{"threads", "3"}, {"hash", "1"}, {"tablebases", folder}});
  // Fathom calls perror() for each table that it has freed without an error.
  std::FILE* const real_stderr = std::exchange(stderr, std::tmpfile());
  std::atomic<bool> opening = true;
  const std::jthread opener([&] {
    // Each spelling counts as another folder.
    for (int round = 0; round < 40; ++round) chess.tablebases(folder += "/.");
    opening = false;
  });
  do {
    searcher->reset(0);
    EXPECT_EQ(searcher->search(*state, {.depth = 7}, {}, {}).lines.front().score, Score{});
  } while (opening);
  std::fclose(std::exchange(stderr, real_stderr));
}

}  // namespace
}  // namespace ply
