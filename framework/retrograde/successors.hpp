#pragma once

#include <plyboard/detail/table_rules.hpp>

#include "tables/table_file.hpp"

namespace ply {

/// Works out a position's value from those of its successors. For one thread.
class Successors {
 public:
  using Node = detail::Expansion::Node;

  /// Both must outlive this. `header` is of the table that the positions are in.
  Successors(const detail::TableRules& rules, const TableHeader& header)
      : rules_(rules), header_(header) {}

  /// False if the placement is no position.
  bool expand(const Placement& placement) { return rules_.expand(placement, expansion_); }
  const std::vector<Node>& nodes() const { return expansion_.nodes; }
  bool resets_clock(const Node& next) const {
    return header_.has_clock && next.placement.clock == 0;
  }

  /// `look_up` gives the value of a listed node. It is told if the node follows the position
  /// directly, and may then return `no_position` to leave that move out.
  template <class LookUp>
  TableValue value(const LookUp& look_up, std::size_t at = 0) {
    const Node& node = nodes()[at];
    if (node.kind == Node::Kind::ended) return value_of_end(node);
    TableValue best = table_loss(0);
    for (std::size_t child = at + 1; child < node.end; child = nodes()[child].end) {
      const Node& next = nodes()[child];
      const TableValue after =
          next.kind == Node::Kind::listed ? look_up(next, at == 0) : value(look_up, child);
      if (after == no_position) continue;
      best = std::max(best, value_of_move(after, next.placement.mover == node.placement.mover,
                                          resets_clock(next), header_.move_limit));
    }
    return best;
  }

 private:
  // In some games the draw by the clock comes before a win on the same ply, which is then as good
  // as a ply further off.
  TableValue value_of_end(const Node& node) {
    const bool may_be_late = node.result != Prospect::draw && node.is_whole &&
                             header_.move_limit != no_move_limit &&
                             (&node == nodes().data() || !resets_clock(node));
    if (!may_be_late) return table_value(node.result, 0);
    Placement late = node.placement;
    late.clock = header_.move_limit;
    const bool is_drawn = rules_.expand(late, late_) && late_.nodes[0].result == Prospect::draw;
    return table_value(node.result, is_drawn ? 1 : 0);
  }

  const detail::TableRules& rules_;
  const TableHeader& header_;
  detail::Expansion expansion_;
  detail::Expansion late_;
};

}  // namespace ply
