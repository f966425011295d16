#include "tables.hpp"

namespace draughts {

namespace {

enum TableKind { man, king };

// Tables have one clock, so they take the count that runs out first.
bool goes_by_ending(const Position& position) {
  return position.ending_limit() > 0 && position.ending_limit() <= position.king_limit();
}

}  // namespace

ply::TablePieces table_pieces(const Variant& board) {
  ply::TablePieces all{.cells = board.squares(), .kinds = {{.name = "man"}, {.name = "king"}}};
  all.symmetries.resize(3);
  const int last = board.size - 1;
  for (int number = 1; number <= board.squares(); ++number) {
    const int x = board.column_of(number);
    const int y = board.row_of(number);
    all.kinds[man].advance[white].push_back(y > 0 ? last - y : -1);
    all.kinds[man].advance[black].push_back(y < last ? y : -1);
    all.for_other_side.push_back(board.squares() - number);
    all.symmetries[0].push_back(board.squares() - number);
    all.symmetries[1].push_back(board.number_at(y, x) - 1);
    all.symmetries[2].push_back(board.number_at(last - y, last - x) - 1);
  }
  return all;
}

bool list_pieces(const Position& position, ply::Placement& placement) {
  // No table is larger, and a search asks at every node.
  constexpr int most_pieces = 8;
  if (std::popcount(position.occupied()) > most_pieces) return false;
  placement.clock = goes_by_ending(position) ? position.ending_plies : position.king_plies;
  placement.counters = position.diagonal_plies;
  for (const Side side : ply::both_sides) {
    for (Squares left = position.pieces[side]; left != 0; left &= left - 1)
      placement.add(side, (first_of(left) & position.kings) != 0 ? king : man,
                    position.variant->number_of(left) - 1);
  }
  return true;
}

bool set_pieces(Position& position, const ply::Placement& placement) {
  position = {.variant = position.variant, .mover = placement.mover};
  for (const ply::Placement::Piece& piece : placement) {
    const Squares square = position.variant->square(piece.cell + 1);
    position.pieces[piece.owner] |= square;
    position.kings |= piece.kind == king ? square : 0;
  }
  (goes_by_ending(position) ? position.ending_plies : position.king_plies) = placement.clock;
  position.diagonal_plies = placement.counters;
  return position.pieces[opponent(position.mover)] != 0;
}

}  // namespace draughts
