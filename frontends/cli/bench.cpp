#include <fmt/format.h>

#include "cli/game_arguments.hpp"
#include "cli/json.hpp"
#include "cli/search_arguments.hpp"
#include "engine/bench.hpp"
#include "play/clock.hpp"
#include "search/levels.hpp"

namespace ply::cli {

namespace {

ExitStatus run_bench(const Invocation& call) {
  const GameSetup game = game_from(call);
  const engine::BenchPositions positions =
      engine::bench_positions(game, call.options.has("option"));
  require_move_to_choose(*positions.front());
  Json searches = Json::array();
  const auto [nodes, taken] =
      engine::search_bench(positions, *searcher_from(call, *game.game), limits_from(call.options),
                           {}, [&](const State& state, const SearchReport& report) {
                             searches.push_back({{"position", state.text()},
                                                 {"move", state.notate(report.best_move())},
                                                 {"nodes", report.nodes}});
                           });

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
