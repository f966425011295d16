#include "search/alpha_beta_searcher.hpp"

#include <algorithm>
#include <stdexcept>
#include <thread>
#include <utility>

#include <plyboard/abilities/stakes.hpp>

#include "network/model.hpp"
#include "search/attention.hpp"
#include "search/constants.hpp"
#include "search/deepening.hpp"
#include "search/root_tables.hpp"
#include "search/searcher_options.hpp"
#include "search/table_findings.hpp"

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

void keep_best_moves(std::vector<RootMove>& moves, MoveSpan best) {
  const auto is_worse = [&](const RootMove& root) {
    return std::ranges::count(best, root.move) == 0;
  };
  if (!std::ranges::all_of(moves, is_worse)) std::erase_if(moves, is_worse);
}

/// Threads search the same tree on their own, and help each other only through the hash table.
class AlphaBetaSearcher final : public Searcher {
 public:
  AlphaBetaSearcher(const Game& game, const Options& options, const SearchParams& params,
                    TreeSearchFactory make_tree)
      : model_(options.text("weights"), game),
        shared_{HashTable(options.integer("hash")),
                with_constants(params, options),
                options.flag("selective"),
                options.flag("quiescence"),
                model_.weights(),
                options.text("tablebases") == "none" ? nullptr
                                                     : game.tablebases(options.text("tablebases"))},
        make_tree_(make_tree),
        trees_(options.integer("threads")),
        params_with_{{nullptr, shared_.params}} {
    for (const Network* network : model_.networks())
      params_with_[network] = with_constants(with_settings(params, network->search()), options);
    if (!shared_.selective || !game.has_chance()) {
      for (auto& [network, constants] : params_with_) constants.filter_moves = 0;
    }
    plant_trees(params_with_.at(model_.network()));
  }

  SearchReport search(const State& state, const SearchLimits& limits, const std::stop_token& stop,
                      const SearchProgress& progress) override {
    std::vector<RootMove> moves = root_moves(state, limits);
    const Network* network = model_.network_for(state);
    if (const SearchParams& due = params_with_.at(network); due != shared_.params) plant_trees(due);
    // What is remembered is in equities at the stake of an earlier root.
    if (const auto* stakes = state.ability<ability::Stakes>();
        stakes != nullptr && std::exchange(scale_, stakes->scale(state)) != stakes->scale(state))
      forget();
    SearchControl control(limits, stop, shared_.params);
    RootTables tables(shared_.tablebases.get(), state);
    tables.rank(moves, limits.lines);
    if (limits.variety > 0) {
      for (RootMove& move : moves)
        move.bias = static_cast<Value>(random_.below(in_units(limits.variety) + 1));
    }
    // Someone who asks for a few plies expects none of them to be skipped.
    constexpr int most_sure_plies = 5;
    const SearchTask task{.contempt = in_units(limits.contempt),
                          .sure_depth = std::min(limits.depth.value_or(0), most_sure_plies),
                          .probes = shared_.tablebases && !tables.name_best_moves(),
                          .network = network};
    shared_.table.begin_search();
    for (const auto& tree : trees_) tree->set_root(state, task);
    if (limits.attention && limits.lines == 1 && !tables.cover_root()) {
      const SearchLimits none;
      SearchControl unlimited(none, stop);
      trees_.front()->on_root_move = nullptr;
      trees_.front()->meter.start(unlimited);
      // Without variety, the same position catches the eye in the same way.
      Random eye(limits.variety > 0 ? random_.next() : state.hash());
      pay_attention(moves, *limits.attention, state, network, *trees_.front(), shared_.params.unit,
                    eye);
    }
    trees_.front()->on_root_move = limits.on_root_move;
    // Someone who asks for a depth, or for several lines, wants what the search itself finds.
    if (!tables.cover_root() && !limits.depth && !limits.attention && limits.lines == 1)
      keep_best_moves(moves, trees_.front()->perfect_moves());

    // Helpers that started at once could use up a tight limit before this thread had any move.
    std::vector<std::exception_ptr> failures(trees_.size());
    std::vector<std::jthread> helpers;
    const auto after_iteration = [&](const SearchReport& found) {
      if (found.depth == 1) helpers = start_helpers(control, limits, moves, failures);
      if (!progress) return;
      SearchReport so_far = found;
      tables.correct(so_far);
      so_far.hash_full = fullness_after(so_far);
      progress(so_far);
    };
    SearchReport report =
        Deepening(*trees_.front(), control, limits, shared_.params, moves).run(after_iteration);
    control.finish();
    helpers.clear();
    for (const std::exception_ptr& failure : failures) {
      if (failure) std::rethrow_exception(failure);
    }
    report.nodes = control.nodes();
    for (const auto& helper : std::span(trees_).subspan(1)) report.table_hits += helper->table_hits;
    if (progress) report.hash_full = fullness_after(report);
    tables.correct(report);
    if (limits.findings > 0 && report.depth > 1)
      report.findings =
          table_findings(shared_.table, state, shared_.params.unit, *limits.findings, random_);
    return report;
  }

  void reset(std::uint64_t seed) override {
    random_ = Random(seed);
    forget();
  }

 private:
  void forget() {
    shared_.table.clear();
    for (const auto& tree : trees_) tree->forget();
  }

  // A tree copies its constants, which depend on the network that fits the game's options.
  void plant_trees(const SearchParams& params) {
    shared_.params = params;
    for (std::unique_ptr<TreeSearch>& tree : trees_) tree = make_tree_(shared_);
  }

  // To sample the table would take longer than a search that has hardly touched it.
  int fullness_after(const SearchReport& report) const {
    constexpr std::uint64_t few_nodes = 1000;
    return report.nodes < few_nodes ? 0 : shared_.table.fullness();
  }

  Value in_units(int hundredths) const { return hundredths * shared_.params.unit / 100; }

  // Every other helper starts a ply deeper, so that they do not all search the same nodes.
  std::vector<std::jthread> start_helpers(SearchControl& control, const SearchLimits& limits,
                                          const std::vector<RootMove>& moves,
                                          std::span<std::exception_ptr> failures) {
    std::vector<std::jthread> helpers;
    for (std::size_t i = 1; i < trees_.size(); ++i) {
      helpers.emplace_back([&, i, failures](const std::stop_token& joined) {
        const std::stop_callback on_join(joined, [&] { control.finish(); });
        try {
          Deepening(*trees_[i], control, limits, shared_.params, moves)
              .help(2 + static_cast<int>(i % 2));
        } catch (...) {
          failures[i] = std::current_exception();
          control.finish();
        }
      });
    }
    return helpers;
  }

  Model model_;
  SharedSearch shared_;
  Random random_{0};
  EquityScale scale_;
  TreeSearchFactory make_tree_;
  std::vector<std::unique_ptr<TreeSearch>> trees_;
  std::map<const Network*, SearchParams> params_with_;  // each network, and none
};

}  // namespace

std::unique_ptr<Searcher> make_deepening_searcher(const Game& game, const Options& options,
                                                  const SearchParams& params,
                                                  TreeSearchFactory make_tree_search) {
  return std::make_unique<AlphaBetaSearcher>(game, options, params, make_tree_search);
}

}  // namespace detail

namespace {

OptionSpecs alpha_beta_options() {
  OptionSpecs specs{with_fallback(hash_option("size of the hash table, in MiB"), "16"),
                    with_fallback(threads_option("threads that search at once"), "1"),
                    {.name = "selective",
                     .kind = OptionKind::flag,
                     .help = "prune and extend; off, the score is exactly minimax's",
                     .fallback = "true"},
                    {.name = "quiescence",
                     .kind = OptionKind::flag,
                     .help = "follow captures past the last ply",
                     .fallback = "true"},
                    with_fallback(weights_option(), "default"),
                    with_fallback(tablebases_option(), "none")};
  for (const SearchConstant& constant : search_constants()) specs.push_back(constant.spec());
  return specs;
}

}  // namespace

const SearcherType& alpha_beta_type() {
  static const SearcherType type{
      .name = "alphabeta",
      .help = "Principal-variation search with iterative deepening, compiled for each game",
      .options = alpha_beta_options(),
      .create = [](const Game& game, const Options& options) { return game.alpha_beta(options); }};
  return type;
}

}  // namespace ply
