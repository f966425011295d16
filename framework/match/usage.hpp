#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

namespace ply {

/// A sum over the moves for which a figure is known.
struct MoveTotal {
  std::int64_t moves = 0;
  double sum = 0;

  void add(double value) { ++moves, sum += value; }
  void add(const MoveTotal& other) { moves += other.moves, sum += other.sum; }
  std::optional<double> mean() const {
    return moves > 0 ? std::optional(sum / static_cast<double>(moves)) : std::nullopt;
  }
};

/// What a player spent on its moves, leaving out rolls and moves from an opening or a book.
struct Usage {
  MoveTotal seconds{};
  MoveTotal depth{};
  MoveTotal nodes{};

  /// A depth or a count of 0 means that the player did not say.
  void add_move(double move_seconds, double move_depth, double move_nodes) {
    seconds.add(move_seconds);
    if (move_depth > 0) depth.add(move_depth);
    if (move_nodes > 0) nodes.add(move_nodes);
  }
  void add(const Usage& other) {
    seconds.add(other.seconds);
    depth.add(other.depth);
    nodes.add(other.nodes);
  }
  std::int64_t moves() const { return std::max({seconds.moves, depth.moves, nodes.moves}); }
  std::optional<double> nodes_per_second() const {
    return nodes.moves > 0 && seconds.sum > 0 ? std::optional(nodes.sum / seconds.sum)
                                              : std::nullopt;
  }
};

}  // namespace ply
