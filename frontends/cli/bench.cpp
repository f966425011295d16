#include <fmt/core.h>

#include "cli/game_arguments.hpp"
#include "cli/json.hpp"
#include "cli/search_arguments.hpp"
#include "play/clock.hpp"
#include "search/levels.hpp"

namespace ply::cli {

namespace {

ExitStatus run_bench(const Invocation& call) {
  GameSetup game = game_from(call);
  const Bench& bench = game.info().bench;
  std::vector<std::optional<std::string>> positions(bench.positions.begin(), bench.positions.end());
  // The game's own positions are written for its default options.
  if (positions.empty() || game.position || call.options.has("option")) positions = {game.position};
  SearchLimits limits = limits_from(call.options);
  if (!limits.depth && !limits.nodes && !limits.movetime) limits.depth = bench.depth;

  const std::unique_ptr<Searcher> searcher = searcher_from(call, *game.game);
  std::uint64_t nodes = 0;
  Duration taken(1);
  Json searches = Json::array();
  for (const std::optional<std::string>& position : positions) {
    game.position = position;
    const std::unique_ptr<State> state = game.start();
    for (Random dice(0); state->chance_to_move() && !state->outcome();)
      state->push(state->random_move(dice));
    require_move_to_choose(*state);
    searcher->reset(0);
    const SearchReport report = searcher->search(*state, limits, {}, {});
    nodes += report.nodes;
    taken += report.elapsed;
    searches.push_back({{"position", state->text()},
                        {"move", state->notate(report.best_move())},
                        {"nodes", report.nodes}});
  }

  if (call.json()) {
    print_json(call.out, {{"game", game.info().name},
                          {"nodes", nodes},
                          {"seconds", seconds(taken)},
                          {"searches", searches}});
  } else {
    call.out.print(fmt::format("{}: {} nodes in {:.3f} s ({:.2f} M a second)\n", game.info().name,
                               nodes, seconds(taken),
                               static_cast<double>(nodes) / seconds(taken) / 1e6));
  }
  return done;
}

}  // namespace

Command bench_command() {
  return {.name = "bench",
          .help = "Run a fixed search, for its node count and speed",
          .operands = {game_operand(false)},
          .flags = game_flags(search_flags()),
          .run = run_bench};
}

}  // namespace ply::cli
