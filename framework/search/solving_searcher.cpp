#include "search/solving_searcher.hpp"

#include <cmath>

#include <plyboard/base/text.hpp>
#include <plyboard/toolkit/control.hpp>

#include "search/solve.hpp"

namespace ply {

namespace {

// Knuth's estimate, from a few random games. A proof tries all of one side's moves and one of the
// other's, so it grows by the square root of the choices at each ply.
bool is_within_reach(const State& state, double nodes) {
  constexpr int games = 8;
  constexpr double nodes_per_leaf = 3;
  constexpr std::size_t longest = 80;  // plies
  const std::unique_ptr<State> game = state.clone();
  Random random(state.hash());
  for (int played = 0; played < games; ++played) {
    std::size_t plies = 0;
    for (double leaves = 1; !game->outcome(); ++plies) {
      leaves *= std::sqrt(static_cast<double>(game->moves().size()));
      if (leaves * nodes_per_leaf > nodes || plies == longest) return false;
      game->push(game->random_move(random));
    }
    for (; plies > 0; --plies) game->pop();
  }
  return true;
}

class SolvingSearcher final : public Searcher {
 public:
  SolvingSearcher(std::unique_ptr<Searcher> searcher, const KeyValues& options)
      : searcher_(std::move(searcher)) {
    for (const auto& [key, value] : options) {
      const std::int64_t number = std::max<std::int64_t>(parse_integer(value).value_or(1), 1);
      if (key == "hash") settings_.mebibytes = number;
      if (key == "threads") settings_.threads = static_cast<int>(number);
    }
  }

  SearchReport search(const State& state, const SearchLimits& limits, const std::stop_token& stop,
                      const SearchProgress& progress) override {
    const std::optional<SolveLimits> share = share_for_solver(state, limits);
    if (!share) return searcher_->search(state, limits, stop, progress);
    const Solution solution = solve(state, *share, stop, {});
    if (solution.verdict == Verdict::draw || solution.plies) {
      const int plies = solution.plies.value_or(0);
      const Score score =
          plies == 0 ? Score{} : Score::mate_in(solution.verdict == Verdict::win ? plies : -plies);
      const SearchReport report{.lines = {{.score = score, .moves = {*solution.move}}},
                                .depth = std::max({plies, solution.depth, 1}),
                                .nodes = solution.nodes,
                                .elapsed = solution.elapsed};
      if (progress) progress(report);
      return report;
    }
    SearchLimits rest = limits;
    if (rest.nodes) *rest.nodes -= std::min(solution.nodes, *rest.nodes - 1);
    if (rest.movetime) *rest.movetime -= std::min(solution.elapsed, *rest.movetime);
    if (rest.clock) rest.clock->remaining -= solution.elapsed;
    if (solution.verdict == Verdict::win) rest.only = {*solution.move};
    SearchReport report = searcher_->search(state, rest, stop, progress);
    report.nodes += solution.nodes;
    report.elapsed += solution.elapsed;
    return report;
  }

  void reset(std::uint64_t seed) override { searcher_->reset(seed); }

 private:
  std::optional<SolveLimits> share_for_solver(const State& state,
                                              const SearchLimits& limits) const {
    constexpr std::uint64_t fewest_nodes = 10'000;  // as in training, where scores must be alike
    constexpr double nodes_per_microsecond = 10;
    const bool wants_the_search_itself = limits.depth || limits.simulations || limits.attention ||
                                         limits.findings || limits.lines > 1 ||
                                         !limits.only.empty() || limits.contempt != 0;
    const toolkit::TimeBudget budget = toolkit::TimeBudget::of(limits);
    if (wants_the_search_itself || state.game().has_chance() || state.outcome() ||
        limits.nodes.value_or(fewest_nodes) < fewest_nodes ||
        (!limits.nodes && budget.hard == Duration::max()))
      return std::nullopt;
    SolveLimits share = settings_;
    double nodes = INFINITY;
    if (budget.hard != Duration::max()) {
      share.time = std::min(budget.soft, budget.hard / 2);
      nodes = nodes_per_microsecond * static_cast<double>(share.time->count());
    }
    if (limits.nodes) {
      share.nodes = *limits.nodes / 2;
      nodes = std::min(nodes, static_cast<double>(*share.nodes));
    }
    return is_within_reach(state, nodes) ? std::optional(share) : std::nullopt;
  }

  std::unique_ptr<Searcher> searcher_;
  SolveLimits settings_{.mebibytes = 16, .seeks_quickest_win = false};
};

}  // namespace

std::unique_ptr<Searcher> with_solver(std::unique_ptr<Searcher> searcher,
                                      const KeyValues& options) {
  return std::make_unique<SolvingSearcher>(std::move(searcher), options);
}

}  // namespace ply
