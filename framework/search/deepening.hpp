#pragma once

#include <plyboard/detail/tree_search.hpp>

namespace ply::detail {

/// One thread's iterative deepening over the root moves of one search.
class Deepening {
 public:
  /// `moves` are in order of rank, the highest first.
  Deepening(TreeSearch& tree, SearchControl& control, const SearchLimits& limits,
            const SearchParams& params, std::vector<RootMove> moves);

  /// Deepens until a limit is met or nothing is left to learn.
  SearchReport run(const SearchProgress& progress);
  /// For a further thread, which only fills the hash table. It heeds no soft limit, since it would
  /// then stand idle while the first thread went on.
  void help(int first_depth);

 private:
  int last_depth() const;
  bool iterate(int depth, const SearchProgress& progress);
  bool search_depth(int depth);
  bool search_candidates(int depth);
  bool search_line(std::size_t index, int depth);
  void avoid_proven_loss();
  Window aspiration(std::size_t index, int depth) const;
  bool has_proved_enough(int depth) const;
  bool past_soft_nodes();
  double time_factor(int depth, Value value_before) const;
  void publish_lines();
  const SearchReport& current_report();

  TreeSearch& tree_;
  SearchControl& control_;
  const SearchLimits& limits_;
  const SearchParams& params_;
  std::vector<RootMove> moves_;     // best first
  std::size_t candidates_;          // of those, which the move filter has left
  std::vector<Value> last_values_;  // of each line, at the last whole depth
  int steady_iterations_ = 0;       // since the best move changed
  SearchReport report_;
};

}  // namespace ply::detail
