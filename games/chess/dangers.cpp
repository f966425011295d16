#include "dangers.hpp"

namespace chess {

namespace {

template <PieceType... types>
Control control_of(const Position& position, Side side) {
  Control control;
  control.add_pawns_and_king(position, side);
  const auto add_all = [&](PieceType type) {
    for (const Square from : Squares{position.pieces(side, type)})
      control.add(type, piece_attacks(type, from, position.occupied()));
  };
  (add_all(types), ...);
  return control;
}

}  // namespace

[[gnu::flatten]] Dangers::Dangers(const Position& position) {
  const Control own = control_of<knight, bishop, rook, queen>(position, position.mover());
  const Control enemy =
      control_of<knight, bishop, rook, queen>(position, opponent(position.mover()));
  const Bitboard by_minors = enemy.by[pawn] | enemy.by[knight] | enemy.by[bishop];
  const std::array<Bitboard, king> by_cheaper{0, enemy.by[pawn], enemy.by[pawn], by_minors,
                                              by_minors | enemy.by[rook]};
  for (const PieceType type : {pawn, knight, bishop, rook, queen}) {
    standing_[type] = by_cheaper[type] | (enemy.any & ~own.any);
    // A piece other than a pawn is itself one of those that attack the square that it goes to.
    arriving_[type] = by_cheaper[type] | (enemy.any & ~(type == pawn ? own.any : own.twice));
  }
}

}  // namespace chess
