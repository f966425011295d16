#pragma once

#include <span>
#include <vector>

#include "retrograde/table_work.hpp"
#include "tables/table_value.hpp"

namespace ply {

/// Positions and the moves between them, solved by retrograde analysis. Keeping the moves is what
/// spares a game from having to say how its moves are taken back.
class MoveGraph {
 public:
  static constexpr std::uint32_t chunk_size = 2048;  // nodes
  static constexpr std::uint64_t most_nodes = std::uint64_t{1} << 31;
  static constexpr double bytes_per_node = 14;
  static constexpr double bytes_per_move = 8;

  /// Twice the node that a move leads to, and one more if the mover stays the same.
  using Edge = std::uint32_t;
  static Edge edge_to(std::uint32_t node, bool keeps_mover) {
    return 2 * node + (keeps_mover ? 1 : 0);
  }

  explicit MoveGraph(std::uint64_t nodes);

  /// `best_exit` is the best value among the moves that leave the graph, and `edges` how many do
  /// not. Different nodes may be set from different threads.
  void set_node(std::uint32_t node, TableValue best_exit, std::size_t edges) {
    values_[node] = best_exit;
    open_edges_[node] = edges;
  }
  /// Those of the nodes from `first`, which begins a chunk, in order.
  void set_edges(std::uint32_t first, std::span<const Edge> edges) {
    edges_[first / chunk_size].assign(edges.begin(), edges.end());
  }

  /// Each node's value. A win that takes more than `move_limit` plies is a draw.
  std::vector<TableValue> solve(int move_limit, const TableWork& work) &&;

 private:
  void reverse_edges(const TableWork& work);
  void tell_predecessors(std::uint32_t node, std::vector<std::uint32_t>& decided);

  std::vector<TableValue> values_;
  std::vector<std::uint32_t> open_edges_;  // not yet known to lose
  std::vector<std::vector<Edge>> edges_;   // by chunk
  std::vector<std::uint32_t> first_predecessor_;
  std::vector<Edge> predecessors_;
};

}  // namespace ply
