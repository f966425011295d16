#pragma once

// The seam between the part of alpha-beta that is compiled for each game and the part that is not.
// It is crossed once per iteration, never per node.

#include <span>

#include <plyboard/detail/hash_table.hpp>
#include <plyboard/detail/tablebases.hpp>
#include <plyboard/toolkit/control.hpp>

namespace ply::detail {

using toolkit::NodeMeter;
using toolkit::SearchControl;

/// An ability of every game: its constants, where no option replaces them.
struct DefaultConstants {
  static constexpr std::string_view name = "plyboard.default_constants";
  SearchParams params;
};

/// What the threads of one searcher have in common.
struct SharedSearch {
  HashTable table;
  SearchParams params{};
  bool selective = true;  ///< off, the value is exactly minimax's at the depth asked for
  bool quiescence = true;
  Weights weights{};
  std::unique_ptr<Tablebases> tablebases{};  ///< may be null
};

/// What holds for the whole of one search.
struct SearchTask {
  Value contempt = 0;   ///< how much worse than level a draw is for the side at the root
  int sure_depth = 0;   ///< every line is searched at least this deep, or to the iteration's depth
  bool probes = false;  ///< the endgame tables
  const Network* network = nullptr;  ///< in place of the game's own evaluation
};

struct RootMove {
  Move move{};
  Value value = -infinite_value;  ///< stays so unless the move was the best so far when searched
  std::vector<Move> line{};
  Value bias = 0;           ///< part of `value`, unless that is decisive
  std::uint64_t nodes = 0;  ///< spent on it so far
  int rank = 0;             ///< by endgame tables; a move never overtakes one of a higher rank
  bool is_lost = false;     ///< a search has proved that it loses by force
};

/// One thread's search of one game's tree.
class TreeSearch {
 public:
  virtual ~TreeSearch() = default;

  virtual void forget() = 0;
  /// `state` must outlive the search.
  virtual void set_root(const State& state, const SearchTask& task) = 0;
  /// Those of the root that the game knows to be best; usually none.
  virtual MoveList perfect_moves() const = 0;
  /// Searches the moves in order and returns the best value. If the meter stops it, the values of
  /// the moves that it finished still hold.
  virtual Value search_root(std::span<RootMove> moves, int depth, Window window) = 0;

  NodeMeter meter;
  /// Lines that were cut short of the end of the game. While this stands still, results are final.
  std::uint64_t open_ends = 0;
  /// Since set_root(): the longest line that was searched in an open window, and the positions that
  /// endgame tables settled.
  int selective_depth = 0;
  std::uint64_t table_hits = 0;
  decltype(SearchLimits::on_root_move) on_root_move;
};

using TreeSearchFactory = std::unique_ptr<TreeSearch> (*)(SharedSearch&);

std::unique_ptr<Searcher> make_deepening_searcher(const Game& game, const Options& options,
                                                  const SearchParams& params,
                                                  TreeSearchFactory make_tree_search);

}  // namespace ply::detail
