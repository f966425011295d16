#include "validity.hpp"

#include <set>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>

namespace connect4 {

namespace {

using Board = Bitboards<Cells>;

/// After so many dead ends, a position gets the benefit of the doubt.
constexpr std::size_t most_dead_ends = 20000;

/// Whether the discs can be taken off in turn, without ever leaving a game that was already over.
bool can_take_back(const Board& board, std::set<Cells>& dead_ends) {
  if (board.taken == 0 || dead_ends.size() >= most_dead_ends) return true;
  if (dead_ends.contains(board.taken)) return false;
  for (Cells tops = board.theirs() & ~(board.taken >> 1); tops != 0; tops &= tops - 1) {
    const Cells disc = tops & -tops;
    const Board before{board.geometry, board.theirs() ^ disc, board.taken ^ disc};
    if (!before.has_four(before.mine) && can_take_back(before, dead_ends)) return true;
  }
  dead_ends.insert(board.taken);
  return false;
}

void check_gravity(const Board& board) {
  const Cells floating = board.taken & (board.empty() << 1);
  for (int column = 0; column < board.geometry.width; ++column) {
    if ((floating & board.column(column)) != 0)
      throw ply::InputError(fmt::format("a disc floats in column {}", column + 1));
  }
}

}  // namespace

void check_possible(const Geometry& geometry, const ply::PerSide<Cells>& discs, ply::Side mover) {
  const Board board{geometry, discs[mover], discs.first | discs.second};
  check_gravity(board);
  if (count(discs.first) - count(discs.second) != (mover == ply::Side::first ? 0 : 1))
    throw ply::InputError("x starts, and turns alternate");
  if (board.has_four(board.mine)) throw ply::InputError("a move follows four in a row");
  if (std::set<Cells> dead_ends; !can_take_back(board, dead_ends)) {
    throw ply::InputError(board.has_four(board.theirs())
                              ? "no order of moves makes four in a row with the last disc only"
                              : "no order of moves stacks the discs like that");
  }
}

}  // namespace connect4
