#include "evaluation.hpp"

namespace checkers {

namespace {

constexpr int man_value = 100;
constexpr int king_value = 135;
constexpr int back_row_guard = 7;
constexpr int bridge = 8;
constexpr int central_man = 5;
constexpr int central_king = 8;
constexpr int edge_king = -8;
constexpr int per_move = 2;
constexpr int runaway = 20;
constexpr int per_step_from_prey = -4;

constexpr Bitboard centre = squares(10, 11, 14, 15, 18, 19, 22, 23);
constexpr Bitboard edges = row(black, 0) | row(white, 0) | squares(5, 12, 13, 20, 21, 28);

Bitboard neighbours(Bitboard set) {
  return shift(set, 4) | shift(set, 5) | shift(set, -4) | shift(set, -5);
}

Bitboard step_forward(Side side, Bitboard set) {
  return side == black ? shift(set, 4) | shift(set, 5) : shift(set, -4) | shift(set, -5);
}

int material(const Board& board, Side side) {
  return man_value * count(board.pieces[side] & ~board.kings) +
         king_value * count(board.pieces[side] & board.kings);
}

// The back row only matters while the opponent has men to crown.
int defence(const Board& board, Side side) {
  if ((board.pieces[opponent(side)] & ~board.kings) == 0) return 0;
  const Bitboard men = board.pieces[side] & ~board.kings;
  const Bitboard bridge_squares = side == black ? squares(1, 3) : squares(30, 32);
  return back_row_guard * count(men & row(side, 0)) +
         ((men & bridge_squares) == bridge_squares ? bridge : 0);
}

// Advancing weakens a full board and wins an empty one.
int advancement(const Board& board, Side side) {
  const Bitboard men = board.pieces[side] & ~board.kings;
  int rows = 0;
  for (int index = 1; index < 7; ++index) rows += index * count(men & row(side, index));
  const Bitboard safe = board.empty() & ~neighbours(board.pieces[opponent(side)]);
  const Bitboard last_step = step_forward(opponent(side), board.empty() & row(side, 7));
  const Bitboard runners = men & (last_step | step_forward(opponent(side), last_step & safe));
  return rows * (count(board.empty()) - 14) / 4 + runaway * count(runners);
}

int activity(const Board& board, Side side) {
  const Bitboard own = board.pieces[side];
  int moves = 0;
  for (const int step : steps) moves += count(shift(board.able(side, step), step) & board.empty());
  return per_move * moves + central_man * count(own & ~board.kings & centre) +
         central_king * count(own & board.kings & centre) +
         edge_king * count(own & board.kings & edges);
}

// The side that is ahead must bring its kings up to force exchanges.
int pursuit(const Board& board, Side side) {
  int total = 0;
  Bitboard near = board.pieces[opponent(side)];
  for (int distance = 0; distance < 7; ++distance) {
    near |= neighbours(near);
    total += per_step_from_prey * count(board.pieces[side] & board.kings & ~near);
  }
  return total;
}

int placement(const Board& board, Side side) {
  return defence(board, side) + advancement(board, side) + activity(board, side);
}

}  // namespace

int evaluate(const Board& board) {
  const Side us = board.mover;
  const Side them = opponent(us);
  const int lead = material(board, us) - material(board, them);
  // The same lead counts for more with fewer pieces, which makes the leader exchange.
  int value =
      lead + lead * (count(board.empty()) - 8) / 40 + placement(board, us) - placement(board, them);
  if (board.kings != 0 && lead != 0) value += lead > 0 ? pursuit(board, us) : -pursuit(board, them);
  return value;
}

}  // namespace checkers
