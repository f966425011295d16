// Monte Carlo tree search: when it simulates, when it reports and when it stops.

#include <plyboard/search/params.hpp>
#include <plyboard/searcher.hpp>

#include "lines.hpp"
#include "network/model.hpp"
#include "search/search_control.hpp"
#include "search/searcher_options.hpp"
#include "simulator.hpp"

namespace mcts {
namespace {

// Few, because one simulation of a long game takes as long as thousands of alpha-beta's nodes.
constexpr std::uint64_t simulations_between_checks = 8;
constexpr std::uint64_t first_report = 256;
constexpr std::uint64_t most_between_reports = 1 << 18;
constexpr std::uint64_t simulations_at_depth_one = 250;

// The tree has no even depth to stop at, so a depth stands for an amount of work.
ply::SearchLimits with_depth_as_nodes(ply::SearchLimits limits) {
  if (!limits.depth) return limits;
  const std::uint64_t depth = std::max(*limits.depth, 1);
  const std::uint64_t simulations = simulations_at_depth_one * depth * depth;
  limits.nodes = std::min(limits.nodes.value_or(simulations), simulations);
  return limits;
}

class Search {
 public:
  Search(Tree& tree, const ply::State& state, const ply::SearchLimits& limits,
         const std::stop_token& stop, ply::Random& random, double exploration,
         const ply::detail::Network* network)
      : tree_(tree),
        game_(state.game()),
        limits_(with_depth_as_nodes(limits)),
        control_(limits_, stop, ply::SearchParams{}.expected_moves),
        simulator_(tree, state, random, exploration, network),
        candidates_(tree.candidates(limits)),
        lines_(std::max(limits.lines, 1)) {
    control_.have_move();
  }

  ply::SearchReport run(const ply::SearchProgress& progress) {
    std::uint64_t next_report = first_report;
    while (simulate_a_few() && !should_save_time()) {
      if (!progress || control_.nodes() < next_report) continue;
      progress(report());
      next_report += std::min(next_report, most_between_reports);
    }
    return report();
  }

 private:
  bool simulate_a_few() {
    const std::uint64_t allowed = std::min(control_.allowance(), simulations_between_checks);
    std::uint64_t done = 0;
    for (; done < allowed && !has_proved_enough(); ++done) simulator_.simulate(candidates_);
    control_.add_nodes(done);
    return done > 0;
  }

  bool should_save_time() {
    return limits_.clock && (candidates_.size() == 1 || control_.past_soft_limit());
  }

  bool has_proved_enough() const {
    const ply::Side mover = tree_.root().mover;
    std::size_t proven = 0;
    std::size_t wins = 0;
    for (const Node& candidate : candidates_) {
      if (!candidate.proven) continue;
      ++proven;
      if (candidate.value_for(mover) > 0) ++wins;
    }
    return proven == candidates_.size() || (wins >= lines_ && !game_.has_chance());
  }

  ply::SearchReport report() const {
    ply::SearchReport report{.lines = best_lines(tree_, candidates_, lines_, game_),
                             .nodes = control_.nodes(),
                             .elapsed = control_.elapsed()};
    report.depth = static_cast<int>(report.lines.front().moves.size());
    return report;
  }

  Tree& tree_;
  const ply::Game& game_;
  ply::SearchLimits limits_;
  ply::detail::SearchControl control_;
  Simulator simulator_;
  std::span<Node> candidates_;
  std::size_t lines_;
};

class MonteCarlo final : public ply::Searcher {
 public:
  MonteCarlo(const ply::Game& game, const ply::Options& options)
      : tree_(ply::kept_tree_bytes(options, "mcts")), model_(options.text("weights"), game) {
    if (options.has("exploration")) exploration_ = options.number("exploration");
  }

  ply::SearchReport search(const ply::State& state, const ply::SearchLimits& limits,
                           const std::stop_token& stop,
                           const ply::SearchProgress& progress) override {
    const ply::detail::Network* network = model_.network_for(state);
    // A network's opinion needs far less confirming than a random game's result.
    const double exploration = exploration_.value_or(network != nullptr ? 0.5 : 1.4);
    return Search(tree_, state, limits, stop, random_, exploration, network).run(progress);
  }

  void reset(std::uint64_t seed) override {
    tree_.clear();
    random_ = ply::Random(seed);
  }

 private:
  Tree tree_;
  ply::Model model_;
  std::optional<double> exploration_;
  ply::Random random_{0};
};

ply::OptionSpecs options() {
  ply::OptionSpecs specs = ply::kept_tree_options();
  specs.push_back(
      {.name = "exploration",
       .kind = ply::OptionKind::number,
       .help = "how readily it tries moves that have done badly: 1.4, or 0.5 with a network",
       .max = 100});
  specs.push_back(ply::with_fallback(ply::weights_option(), "default"));
  return specs;
}

}  // namespace
}  // namespace mcts

PLYBOARD_SEARCHER(mcts::MonteCarlo, .name = "mcts",
                  .help = "Monte Carlo tree search with proofs; needs no evaluation",
                  .options = mcts::options())
