#pragma once

// Checkers' side of `plyboard tables make`. A cell is a square's number less one.

#include <plyboard/game/placement.hpp>

#include "board.hpp"

namespace checkers {

inline constexpr int man_kind = 0;
inline constexpr int king_kind = 1;

inline ply::TablePieces table_pieces() {
  ply::TablePieces all{.cells = 32, .kinds = {{.name = "man"}, {.name = "king"}}};
  all.symmetries.resize(3);
  const auto cell_at = [](int file, int rank) { return 4 * rank + file / 2; };
  for (int cell = 0; cell < 32; ++cell) {
    const int rank = cell / 4;
    const int file = 2 * (cell % 4) + 1 - rank % 2;
    all.kinds[man_kind].advance[black].push_back(rank < 7 ? rank : -1);
    all.kinds[man_kind].advance[white].push_back(rank > 0 ? 7 - rank : -1);
    all.for_other_side.push_back(31 - cell);
    // The half turn and the two diagonals keep to the dark squares.
    all.symmetries[0].push_back(31 - cell);
    all.symmetries[1].push_back(cell_at(rank, file));  // NOLINT(*-suspicious-call-argument)
    all.symmetries[2].push_back(cell_at(7 - rank, 7 - file));
  }
  return all;
}

inline bool list_pieces(const Board& board, ply::Placement& placement) {
  // No table is larger, and a search asks at every node.
  constexpr int most_pieces = 10;
  placement.clock = board.reversible_plies;
  if (count(board.pieces[black] | board.pieces[white]) > most_pieces) return false;
  for (const Side side : ply::both_sides) {
    for (Bitboard left = board.pieces[side]; left != 0; left &= left - 1)
      placement.add(side, (lowest(left) & board.kings) != 0 ? king_kind : man_kind,
                    number_of(left) - 1);
  }
  return true;
}

/// False if the side that has just moved has no pieces.
inline bool set_pieces(Board& board, const ply::Placement& placement) {
  board = {.mover = placement.mover, .reversible_plies = placement.clock};
  for (const ply::Placement::Piece& piece : placement) {
    board.pieces[piece.owner] |= square(piece.cell + 1);
    if (piece.kind == king_kind) board.kings |= square(piece.cell + 1);
  }
  return board.pieces[opponent(board.mover)] != 0;
}

}  // namespace checkers
