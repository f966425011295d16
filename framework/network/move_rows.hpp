#pragma once

#include <algorithm>

#include <plyboard/detail/board_map.hpp>
#include <plyboard/detail/move_ends.hpp>

namespace ply {

/// Which of a policy's rows a move has. A cell has three: for a move from it, one to it, and a
/// placement on it. All moves without cells share one.
class MoveRows {
 public:
  static constexpr int nowhere = detail::MoveEnds::nowhere;

  /// `map` must outlive this.
  explicit MoveRows(const detail::BoardMap& map) : map_(map), per_side_(3 * map.cells + 1) {}

  int count() const { return map_.second_offset == 0 ? per_side_ : 2 * per_side_; }

  /// From a cell of the view to the one that the mover's features have. The members below take
  /// those.
  int seen_by(Side mover, int cell) const {
    const bool turns = mover == Side::second && cell >= 0 && cell < std::ssize(map_.seen_by_second);
    return turns ? map_.seen_by_second[cell] : cell;
  }

  /// Calls `visit` with a row and its cell, once or twice.
  template <class Visit>
  void for_each(Side mover, detail::MoveEnds move, const Visit& visit) const {
    const int first = mover == Side::second ? count() - per_side_ : 0;
    if (move.from == nowhere) return visit(first + 1 + move.to, move.to);
    visit(first + 1 + map_.cells + move.from, move.from);
    visit(first + 1 + 2 * map_.cells + move.to, move.to);
  }

  /// Below Layout::nearnesses: one for each offset of up to three cells, and 0 for any other.
  int nearness(int cell, int last_cell) const {
    constexpr int reach = 3;
    if (std::min(cell, last_cell) < 0 || std::max(cell, last_cell) >= std::ssize(map_.places))
      return 0;
    const auto& place = map_.places[cell];
    const auto& last = map_.places[last_cell];
    if (!place || !last) return 0;
    const int across = place->column - last->column;
    const int down = place->row - last->row;
    if (std::max(std::abs(across), std::abs(down)) > reach) return 0;
    return 1 + (across + reach) * (2 * reach + 1) + down + reach;
  }

 private:
  const detail::BoardMap& map_;
  int per_side_;
};

}  // namespace ply
