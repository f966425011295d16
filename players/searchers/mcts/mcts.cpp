// Monte Carlo tree search: when it simulates, when it reports and when it stops.

#include <future>

#include <plyboard/searcher.hpp>
#include <plyboard/toolkit.hpp>

#include "findings.hpp"
#include "lines.hpp"
#include "simulator.hpp"

namespace mcts {
namespace {

namespace toolkit = ply::toolkit;

// Few, because one simulation of a long game takes as long as thousands of alpha-beta's nodes.
constexpr std::uint64_t simulations_between_checks = 8;
constexpr std::uint64_t first_report = 256;
constexpr std::uint64_t most_between_reports = 1 << 18;
constexpr std::uint64_t simulations_at_depth_one = 250;

// The tree has no even depth to stop at, so a depth stands for an amount of work.
ply::SearchLimits with_depth_as_nodes(ply::SearchLimits limits) {
  if (!limits.depth && !limits.simulations) return limits;
  const std::uint64_t depth = std::max(limits.depth.value_or(1), 1);
  const std::uint64_t simulations =
      limits.simulations.value_or(simulations_at_depth_one * depth * depth);
  limits.nodes = std::min(limits.nodes.value_or(simulations), simulations);
  return limits;
}

class Search {
 public:
  /// With a thread for each of `memories`.
  Search(Tree& tree, const toolkit::Stepwise& steps, const std::stop_token& stop,
         Selection selection, std::span<ThreadMemory> memories)
      : tree_(tree),
        lock_(memories.size() > 1),
        steps_(steps),
        game_(steps.root().game()),
        limits_(with_depth_as_nodes(steps.limits())),
        control_(limits_, stop),
        lines_(std::max(limits_.lines, 1)) {
    tree_.move_to(steps.root());
    simulators_.reserve(memories.size());
    for (ThreadMemory& memory : memories)
      simulators_.emplace_back(tree_, lock_, steps, selection, memory);
    candidates_ = tree_.candidates(limits_);
    if (limits_.findings) simulators_.front().add_noise(candidates_);
    control_.have_move();
  }

  ply::SearchReport run(const ply::SearchProgress& progress) {
    std::vector<std::future<void>> helpers;
    for (Simulator& simulator : std::span(simulators_).subspan(1))
      helpers.push_back(
          std::async(std::launch::async, [this, &simulator] { work(simulator, {}); }));
    work(simulators_.front(), progress);
    for (std::future<void>& helper : helpers) helper.get();
    ply::SearchReport last = report();
    if (limits_.findings) last.findings = findings_in(tree_, *limits_.findings);
    return last;
  }

 private:
  // When one thread ends, for whatever reason, so do the others.
  void work(Simulator& simulator, const ply::SearchProgress& progress) try {
    std::uint64_t next_report = first_report;
    while (simulate_a_few(simulator)) {
      if (!progress || control_.nodes() < next_report) continue;
      progress(report());
      next_report += std::min(next_report, most_between_reports);
    }
    control_.finish();
  } catch (...) {
    control_.finish();
    throw;
  }

  bool simulate_a_few(Simulator& simulator) {
    const std::scoped_lock turn(lock_);
    const std::uint64_t allowed = std::min(control_.allowance(), simulations_between_checks);
    std::uint64_t done = 0;
    for (; done < allowed && !has_proved_enough(); ++done) simulator.simulate(candidates_);
    control_.add_nodes(done);
    return done > 0 && !should_save_time();
  }

  bool should_save_time() {
    return limits_.clock && ((candidates_.size() == 1 && !candidates_.front().mid_turn) ||
                             control_.past_soft_limit());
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

  ply::SearchReport report() {
    const std::scoped_lock turn(lock_);
    ply::SearchReport report =
        steps_.in_turns({.lines = best_lines(tree_, candidates_, lines_, steps_.root()),
                         .nodes = control_.nodes(),
                         .elapsed = control_.elapsed(),
                         .hash_full = static_cast<int>(1000 * tree_.fullness())});
    report.depth = static_cast<int>(report.lines.front().moves.size());
    return report;
  }

  Tree& tree_;
  TreeLock lock_;
  const toolkit::Stepwise& steps_;
  const ply::Game& game_;
  ply::SearchLimits limits_;
  toolkit::SearchControl control_;
  std::vector<Simulator> simulators_;
  std::span<Node> candidates_;
  std::size_t lines_;
};

class MonteCarlo final : public toolkit::GuidedSearcher {
 public:
  MonteCarlo(const ply::Game& game, const ply::Options& options)
      : tree_(static_cast<std::size_t>(options.integer("hash")) << 20), options_(options) {
    for (std::int64_t thread = 0; thread < options.integer("threads"); ++thread) {
      memories_.push_back({{game, options.text("weights")},
                           {static_cast<int>(options.integer("draws")), options.flag("replies")}});
    }
    seed_threads(0);
  }

  ply::SearchReport search(const ply::State& state, const ply::SearchLimits& limits,
                           const std::stop_token& stop,
                           const ply::SearchProgress& progress) override {
    for (ThreadMemory& memory : memories_) memory.evaluator.begin(state);
    const toolkit::Stepwise steps(state, limits);
    if (steps.is_restricted()) tree_.clear();
    ply::SearchReport report =
        Search(tree_, steps, stop, selection(state), memories_).run(progress);
    if (steps.is_restricted()) tree_.clear();
    return report;
  }

  void reset(std::uint64_t seed) override {
    tree_.clear();
    for (ThreadMemory& memory : memories_) memory.experience.forget();
    seed_threads(seed);
  }

  void follow(toolkit::Guide* guide) override {
    tree_.clear();
    guide_ = guide;
  }

 private:
  Selection selection(const ply::State& state) const {
    const toolkit::Evaluator& evaluator = memories_.front().evaluator;
    const auto setting = [&](const std::string& name, double usual) {
      if (options_.has(name)) return options_.number(name);
      return guide_ != nullptr ? usual : evaluator.trained_setting(name).value_or(usual);
    };
    // Playouts that a game has steered see the fights that its network is blind to.
    const double usual_share =
        guide_ == nullptr && state.ability<ply::ability::PlayoutPolicy>() != nullptr ? 0.5 : 0;
    const double playouts = guide_ != nullptr || evaluator.uses_network()
                                ? std::clamp(setting("playouts", usual_share), 0.0, 1.0)
                                : 1;
    // A network makes no later moves for RAVE to learn from.
    return {.exploration = std::max(setting("exploration", 1), 0.0),
            .rave = std::max(setting("rave", playouts > 0 ? 1000 : 0), 0.0),
            .playouts = playouts,
            .guide = guide_};
  }

  void seed_threads(std::uint64_t seed) {
    for (ThreadMemory& memory : memories_) memory.random = ply::Random(seed = ply::mix(seed, 1));
  }

  Tree tree_;
  ply::Options options_;
  std::vector<ThreadMemory> memories_;
  toolkit::Guide* guide_ = nullptr;
};

ply::OptionSpecs options() {
  using toolkit::with_fallback;
  return {
      with_fallback(toolkit::hash_option("the most memory that the tree may take, in MiB"), "16"),
      with_fallback(toolkit::threads_option("threads that simulate at once"), "1"),
      {.name = "exploration",
       .kind = ply::OptionKind::number,
       .help = "how readily it tries moves that have done badly: 1, or as the network says",
       .max = 100},
      {.name = "playouts",
       .kind = ply::OptionKind::number,
       .help = "with a network, the share of a leaf's value that comes from a playout: 0, or 0.5 "
               "in a game with a playout policy, or as the network says",
       .max = 1},
      {.name = "rave",
       .kind = ply::OptionKind::number,
       .help = "the most visits that a move's results when played later can count as: 1000, or 0 "
               "without playouts",
       .max = 1'000'000},
      {.name = "draws",
       .kind = ply::OptionKind::integer,
       .help = "a playout takes the most successful of this many random moves",
       .fallback = "2",
       .min = 1,
       .max = 100},
      {.name = "replies",
       .kind = ply::OptionKind::flag,
       .help = "a playout repeats the last reply that won",
       .fallback = "true"},
      with_fallback(toolkit::weights_option(), "default")};
}

}  // namespace
}  // namespace mcts

PLYBOARD_SEARCHER(mcts::MonteCarlo, .name = "mcts",
                  .help = "Monte Carlo tree search with proofs; needs no evaluation",
                  .options = mcts::options())
