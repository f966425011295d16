#include "engine/bench.hpp"

#include <fmt/format.h>
#include <plyboard/base/error.hpp>

namespace ply::engine {

BenchPositions bench_positions(GameSetup game, bool has_other_options) {
  const std::vector<std::string>& own = game.info().bench.positions;
  std::vector<std::optional<std::string>> texts(own.begin(), own.end());
  if (own.empty() || game.position || has_other_options) texts = {game.position};
  BenchPositions positions;
  for (const std::optional<std::string>& text : texts) {
    game.position = text;
    State& state = *positions.emplace_back(game.start());
    for (Random dice(0); state.chance_to_move() && !state.outcome();)
      state.push(state.random_move(dice));
  }
  return positions;
}

BenchTotals search_bench(const BenchPositions& positions, Searcher& searcher, SearchLimits limits,
                         const std::stop_token& stop,
                         const std::function<void(const State&, const SearchReport&)>& on_search) {
  if (!limits.depth && !limits.nodes && !limits.movetime)
    limits.depth = positions.front()->game().info().bench.depth;
  BenchTotals totals;
  for (const std::unique_ptr<State>& state : positions) {
    searcher.reset(0);
    const SearchReport report = searcher.search(*state, limits, stop, {});
    if (stop.stop_requested()) break;
    totals.nodes += report.nodes;
    totals.taken += report.elapsed;
    on_search(*state, report);
  }
  return totals;
}

BenchJob::BenchJob(const GameSetup& game, SearchLimits limits)
    : positions_(bench_positions(
          game, differing_rule(game.options, set_up(*game.game).options).has_value())),
      limits_(std::move(limits)) {
  if (positions_.front()->moves().empty()) throw InputError("bench has no move to search for");
}

std::string BenchJob::run(Searcher& searcher, Wire& wire, const std::stop_token& stop) {
  int searched = 0;
  const auto show = [&](const State& state, const SearchReport& report) {
    wire.remark(fmt::format("position {} of {}: {} after {} nodes", ++searched, positions_.size(),
                            state.token(report.best_move()), report.nodes));
  };
  try {
    const BenchTotals totals = search_bench(positions_, searcher, limits_, stop, show);
    if (!stop.stop_requested())
      return fmt::format("{} nodes {} nps", totals.nodes,
                         totals.nodes * 1'000'000 / totals.taken.count());
    wire.remark("bench was stopped");
  } catch (const std::exception& error) {
    wire.report(error);
  }
  return "";
}

}  // namespace ply::engine
