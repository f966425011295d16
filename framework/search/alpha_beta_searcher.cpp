#include "search/alpha_beta_searcher.hpp"

#include <algorithm>
#include <stdexcept>
#include <thread>

#include "search/deepening.hpp"

namespace ply {

namespace detail {

namespace {

std::vector<RootMove> root_moves(const State& state, const SearchLimits& limits) {
  std::vector<RootMove> moves;
  for (const Move move : state.moves()) {
    if (limits.only.empty() || std::ranges::find(limits.only, move) != limits.only.end()) {
      moves.push_back({.move = move});
    }
  }
  if (moves.empty() || state.chance_to_move()) {
    throw std::logic_error("a search needs a side to move, and a move to choose");
  }
  return moves;
}

/// Threads search the same tree on their own, and help each other only through the hash table.
class AlphaBetaSearcher final : public Searcher {
 public:
  AlphaBetaSearcher(const Options& options, const SearchParams& params, TreeSearchFactory make_tree)
      : shared_{HashTable(options.integer("hash")), options.flag("selective"),
                options.flag("quiescence")},
        params_(params) {
    for (std::int64_t i = 0; i < options.integer("threads"); ++i)
      trees_.push_back(make_tree(shared_));
  }

  SearchReport search(const State& state, const SearchLimits& limits, const std::stop_token& stop,
                      const SearchProgress& progress) override {
    const std::vector<RootMove> moves = root_moves(state, limits);
    SearchControl control(limits, stop, params_.expected_moves);
    shared_.table.begin_search();
    for (const auto& tree : trees_) tree->set_root(state);

    // Helpers that started at once could use up a tight limit before this thread had any move.
    std::vector<std::jthread> helpers;
    const auto after_iteration = [&](const SearchReport& so_far) {
      if (so_far.depth == 1) helpers = start_helpers(control, limits, moves);
      if (progress) progress(so_far);
    };
    SearchReport report =
        Deepening(*trees_.front(), control, limits, params_, moves).run(1, after_iteration);
    control.finish();
    helpers.clear();
    report.nodes = control.nodes();
    return report;
  }

  void reset(std::uint64_t /*seed*/) override {
    shared_.table.clear();
    for (const auto& tree : trees_) tree->forget();
  }

 private:
  // Every other helper starts a ply deeper, so that they do not all search the same nodes.
  std::vector<std::jthread> start_helpers(SearchControl& control, const SearchLimits& limits,
                                          const std::vector<RootMove>& moves) {
    std::vector<std::jthread> helpers;
    for (std::size_t i = 1; i < trees_.size(); ++i) {
      helpers.emplace_back([&, i](const std::stop_token& joined) {
        const std::stop_callback on_join(joined, [&] { control.finish(); });
        Deepening(*trees_[i], control, limits, params_, moves).run(2 + static_cast<int>(i % 2), {});
      });
    }
    return helpers;
  }

  SharedSearch shared_;
  SearchParams params_;
  std::vector<std::unique_ptr<TreeSearch>> trees_;
};

}  // namespace

std::unique_ptr<Searcher> make_deepening_searcher(const Options& options,
                                                  const SearchParams& params,
                                                  TreeSearchFactory make_tree_search) {
  return std::make_unique<AlphaBetaSearcher>(options, params, make_tree_search);
}

}  // namespace detail

const SearcherType& alpha_beta_type() {
  static const SearcherType type{
      .name = "alphabeta",
      .help = "Principal-variation search with iterative deepening, compiled for each game",
      .options = {{.name = "hash",
                   .kind = OptionKind::integer,
                   .help = "size of the hash table, in MiB",
                   .fallback = "16",
                   .min = 1,
                   .max = 1 << 20},
                  {.name = "threads",
                   .kind = OptionKind::integer,
                   .help = "threads that search at once",
                   .fallback = "1",
                   .min = 1,
                   .max = 256},
                  {.name = "selective",
                   .kind = OptionKind::flag,
                   .help = "prune and extend; off, the score is exactly minimax's",
                   .fallback = "true"},
                  {.name = "quiescence",
                   .kind = OptionKind::flag,
                   .help = "follow captures past the last ply",
                   .fallback = "true"}},
      .create = [](const Game& game, const Options& options) { return game.alpha_beta(options); }};
  return type;
}

}  // namespace ply
