#pragma once

// Connect four's side of `plyboard tables make`, which is for small boards. Cells go along the
// rows.

#include <plyboard/game/placement.hpp>

#include "position.hpp"

namespace connect4 {

inline ply::TablePieces table_pieces(const Geometry& geometry) {
  ply::TablePieces all{.cells = geometry.width * geometry.height, .kinds = {{.name = "disc"}}};
  ply::Symmetry& mirror = all.symmetries.emplace_back();
  for (int cell = 0; cell < all.cells; ++cell)
    mirror.push_back(cell + geometry.width - 1 - 2 * (cell % geometry.width));
  return all;
}

inline void list_pieces(const Position& position, ply::Placement& placement) {
  const int width = position.geometry().width;
  for (int column = 0; column < width; ++column) {
    for (int row = 0; row < position.height_of(column); ++row)
      placement.add(*position.owner(column, row), 0, row * width + column);
  }
}

inline bool set_pieces(Position& position, const ply::Placement& placement) {
  const Geometry& geometry = position.geometry();
  ply::PerSide<Cells> discs;
  for (const ply::Placement::Piece& piece : placement)
    discs[piece.owner] |= geometry.cell(piece.cell % geometry.width, piece.cell / geometry.width);
  const Cells taken = discs.first | discs.second;
  const bool floats = (taken & ~(taken << 1) & ~geometry.bottom) != 0;
  if (floats || count(discs.first) - count(discs.second) != static_cast<int>(placement.mover))
    return false;
  position = Position(geometry, discs);
  return !position.with_bitboards([](const auto& board) { return board.has_four(board.mine); });
}

}  // namespace connect4
