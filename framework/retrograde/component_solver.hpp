#pragma once

#include "retrograde/loaded_tables.hpp"
#include "retrograde/move_graph.hpp"
#include "retrograde/table_plan.hpp"

namespace ply {

/// Thrown for a move to a table that is not made yet, which the plan did not know of.
struct UnplannedMove : std::exception {
  UnplannedMove(std::size_t from, const Material& to) : table(from), next(to) {}

  std::size_t table;
  Material next;
};

/// Finds the values in the tables of one component. It goes layer by layer, from the one where the
/// pieces have advanced the furthest, as no move leads back to an earlier one.
class ComponentSolver {
 public:
  /// All must outlive this. `entries_done` is told of the progress, from any thread.
  ComponentSolver(const TablePlan& plan, const TablePlan::Component& component,
                  const std::filesystem::path& folder, const TableWork& work,
                  std::function<void(std::size_t table, std::uint64_t entries)> entries_done);

  void solve();
  /// For a table of the component.
  std::span<const TableValue> values_of(std::size_t table) const { return members_[table]->values; }
  /// For any placement that a move in the table `from` leads to.
  TableValue look_up(std::size_t from, const Placement& placement);

 private:
  struct Member {
    std::vector<TableValue> values;
    std::vector<std::uint16_t> layer;  // of each slice
    std::vector<std::uint32_t> first_node;
  };
  struct Slice {
    std::size_t table;
    std::uint64_t number;
  };
  struct Place {
    std::size_t table;
    std::uint64_t entry;
  };

  Place place_of(std::size_t from, const Placement& placement) const;
  TableValue value_at(Place place);
  void list_layer(int layer);
  /// Calls `visit(node, place)` for some of the layer's nodes.
  template <class Visit>
  void for_each_node(std::uint64_t begin, std::uint64_t end, const Visit& visit) const;
  void add_nodes(MoveGraph& graph, std::uint64_t begin, std::uint64_t end);
  /// False if no value has changed.
  bool solve_layer();

  const TablePlan& plan_;
  const TablePlan::Component& component_;
  const TableWork& work_;
  std::function<void(std::size_t, std::uint64_t)> entries_done_;
  LoadedTables made_;
  std::vector<std::optional<Member>> members_;  // by table

  int layer_ = 0;
  std::vector<Slice> slices_;  // of the layer, in the order of their nodes
  std::uint64_t nodes_ = 0;
  bool is_first_round_ = true;
  std::atomic<bool> needs_own_values_ = false;
};

}  // namespace ply
