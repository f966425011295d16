#pragma once

// A fixed search, whose node count is the signature of a version's play.

#include "engine/job.hpp"
#include "game/setup.hpp"

namespace ply::engine {

using BenchPositions = std::vector<std::unique_ptr<State>>;

/// The game's own, with any dice rolled. They are written for its default options, so with other
/// options, or given a position, there is only the start.
BenchPositions bench_positions(GameSetup game, bool has_other_options);

struct BenchTotals {
  std::uint64_t nodes = 0;
  Duration taken{1};
};

/// Searches each position afresh: to the game's usual depth, unless `limits` has a limit.
BenchTotals search_bench(const BenchPositions& positions, Searcher& searcher, SearchLimits limits,
                         const std::stop_token& stop,
                         const std::function<void(const State&, const SearchReport&)>& on_search);

/// The `bench` command, whose last line OpenBench reads: `1497177 nodes 1926868 nps`.
class BenchJob final : public Job {
 public:
  /// Throws InputError if the game is over where it starts.
  BenchJob(const GameSetup& game, SearchLimits limits);

  std::string run(Searcher& searcher, Wire& wire, const std::stop_token& stop) override;
  std::size_t plies() const override { return 0; }

 private:
  BenchPositions positions_;
  SearchLimits limits_;
};

}  // namespace ply::engine
