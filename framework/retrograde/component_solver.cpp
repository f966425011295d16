#include "retrograde/component_solver.hpp"

#include "retrograde/successors.hpp"

namespace ply {

namespace {

std::vector<std::filesystem::path> files_of_plan(const TablePlan& plan,
                                                 const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  for (const PlannedTable& table : plan.tables()) files.push_back(folder / table.name);
  return files;
}

}  // namespace

ComponentSolver::ComponentSolver(const TablePlan& plan, const TablePlan::Component& component,
                                 const std::filesystem::path& folder, const TableWork& work,
                                 std::function<void(std::size_t, std::uint64_t)> entries_done)
    : plan_(plan),
      component_(component),
      work_(work),
      entries_done_(std::move(entries_done)),
      made_(files_of_plan(plan, folder)),
      members_(plan.tables().size()) {
  for (const std::size_t table : component) {
    const TableIndex& index = plan.tables()[table].index;
    const std::uint64_t slices = index.size() / index.slice_size();
    Member& member = members_[table].emplace();
    member.values.resize(index.size(), table_draw);
    member.first_node.resize(slices);
    member.layer.resize(slices);
    work.share(slices, MoveGraph::chunk_size, [&](std::uint64_t begin, std::uint64_t end) {
      for (std::uint64_t slice = begin; slice < end; ++slice)
        member.layer[slice] = index.advance_in(slice);
    });
    for (const std::size_t needed : plan.tables()[table].needs) {
      if (plan.tables()[needed].is_made) made_.load(needed, work);
    }
  }
}

void ComponentSolver::solve() {
  int last = 0;
  for (const std::size_t table : component_)
    last = std::max<int>(last, std::ranges::max(members_[table]->layer));
  for (int layer = last; layer >= 0; --layer) {
    list_layer(layer);
    needs_own_values_ = false;
    // A move that resets the clock may stay in the layer, and needs a final value there. Wins and
    // losses are only ever added, so solving again and again comes to an end.
    for (is_first_round_ = true; solve_layer() && needs_own_values_;) is_first_round_ = false;
  }
}

void ComponentSolver::list_layer(int layer) {
  layer_ = layer;
  slices_.clear();
  nodes_ = 0;
  for (const std::size_t table : component_) {
    Member& member = *members_[table];
    for (std::uint64_t slice = 0; slice < member.layer.size(); ++slice) {
      if (member.layer[slice] != layer) continue;
      slices_.push_back({table, slice});
      member.first_node[slice] = nodes_;
      nodes_ += plan_.tables()[table].index.slice_size();
      if (nodes_ >= MoveGraph::most_nodes)
        throw InputError(plan_.tables()[table].name,
                         "this has too many positions to solve at once");
    }
  }
}

template <class Visit>
void ComponentSolver::for_each_node(std::uint64_t begin, std::uint64_t end,
                                    const Visit& visit) const {
  const auto first_node = [this](const Slice& slice) -> std::uint64_t {
    return members_[slice.table]->first_node[slice.number];
  };
  auto slice = std::ranges::upper_bound(slices_, begin, {}, first_node) - 1;
  for (std::uint64_t node = begin; node < end; ++slice) {
    const std::uint64_t size = plan_.tables()[slice->table].index.slice_size();
    for (std::uint64_t offset = node - first_node(*slice); offset < size && node < end; ++offset)
      visit(node++, Place{slice->table, slice->number * size + offset});
  }
}

bool ComponentSolver::solve_layer() {
  MoveGraph graph(nodes_);
  work_.share(nodes_, MoveGraph::chunk_size,
              [&](std::uint64_t begin, std::uint64_t end) { add_nodes(graph, begin, end); });
  const std::vector<TableValue> values =
      std::move(graph).solve(plan_.tables()[component_.front()].header.move_limit, work_);
  std::atomic<bool> has_changed = false;
  work_.share(nodes_, MoveGraph::chunk_size, [&](std::uint64_t begin, std::uint64_t end) {
    bool differs = false;
    for_each_node(begin, end, [&](std::uint64_t node, Place place) {
      differs |=
          std::exchange(members_[place.table]->values[place.entry], values[node]) != values[node];
    });
    if (differs) has_changed = true;
  });
  return has_changed;
}

void ComponentSolver::add_nodes(MoveGraph& graph, std::uint64_t begin, std::uint64_t end) {
  Successors successors(plan_.rules(), plan_.tables()[component_.front()].header);
  Placement placement;
  std::vector<MoveGraph::Edge> edges;
  std::size_t table = 0;
  const auto follow = [&](const Successors::Node& next, bool is_direct) {
    const Place place = place_of(table, next.placement);
    const std::optional<Member>& member = members_[place.table];
    if (!member) return value_at(place);
    const std::uint64_t size = plan_.tables()[place.table].index.slice_size();
    const std::uint64_t slice = place.entry / size;
    if (member->layer[slice] < layer_)
      throw InputError("a move lowers the advance that the game's table_pieces() give a piece");
    if (member->layer[slice] > layer_) return value_at(place);
    if (!is_direct || successors.resets_clock(next)) {
      if (!needs_own_values_) needs_own_values_ = true;
      return value_at(place);
    }
    edges.push_back(MoveGraph::edge_to(member->first_node[slice] + place.entry % size,
                                       next.placement.mover == placement.mover));
    return no_position;
  };
  for_each_node(begin, end, [&](std::uint64_t node, Place place) {
    table = place.table;
    const std::size_t before = edges.size();
    const bool is_position = plan_.tables()[table].index.placement_at(place.entry, placement) &&
                             successors.expand(placement);
    const TableValue best = is_position ? successors.value(follow) : no_position;
    if (best == table_win(1)) edges.resize(before);  // nothing could be better
    graph.set_node(node, best, edges.size() - before);
  });
  graph.set_edges(begin, edges);
  if (is_first_round_) entries_done_(table, end - begin);
}

ComponentSolver::Place ComponentSolver::place_of(std::size_t from,
                                                 const Placement& placement) const {
  const std::optional<std::size_t> table = plan_.find(plan_.scheme().key_of(placement));
  if (!table || !(members_[*table] || plan_.tables()[*table].is_made))
    throw UnplannedMove(from, plan_.scheme().material_of(placement));
  const std::uint64_t entry = plan_.tables()[*table].index.index_of(placement);
  if (entry == TableIndex::absent)
    throw InputError("a move puts a piece where the game's table_pieces() say that it never is");
  return {*table, entry};
}

TableValue ComponentSolver::value_at(Place place) {
  const std::optional<Member>& member = members_[place.table];
  const TableValue value =
      member ? member->values[place.entry] : made_.values(place.table)[place.entry];
  if (value == no_position)
    throw InputError("a move leads to a placement that the game's set_pieces() refuses");
  return value;
}

TableValue ComponentSolver::look_up(std::size_t from, const Placement& placement) {
  return value_at(place_of(from, placement));
}

}  // namespace ply
