#pragma once

// What the search is told of a move before it plays it.

#include "position.hpp"

namespace xiangqi {

/// It only sorts captures.
inline int exchange_worth(Piece piece) {
  constexpr std::array<int, no_kind + 1> worth{120, 200, 200, 420, 450, 950, 9000, 0};
  return worth[kind_of(piece)];
}

inline bool gives_check(const Position& position, Move move) {
  const Side them = opponent(position.mover());
  const int target = position.general_of(them);
  if (!geometry.matters[target][origin(move)] && !geometry.matters[target][destination(move)] &&
      kind_of(position.board()[origin(move)]) != horse)
    return false;
  Board after = position.board();
  after.carry(origin(move), destination(move));
  return after.exposes_general(them, target);
}

/// Static exchange evaluation: the sides take on the move's point by turns, each with its least
/// piece, and either may stop. A real board follows along, as cannons and horses depend on it.
inline bool exchange_reaches(const Position& position, Move move, int threshold) {
  const int to = destination(move);
  int needed = threshold;  // by the side that is about to take
  bool movers_turn = true;
  Board board = position.board();
  for (int from = origin(move); from != off_board; movers_turn = !movers_turn) {
    const int gain = exchange_worth(board[to]);
    if (gain < needed) return !movers_turn;
    if (gain - exchange_worth(board[from]) >= needed) return movers_turn;
    needed = gain - needed + 1;
    board.carry(from, to);
    from = board.least_attacker(opponent(owner_of(board[to])), to);
  }
  return !movers_turn;
}

/// The dearest victim first, by the least attacker.
inline int order_hint(const Position& position, Move move) {
  const Piece taken = position.board()[destination(move)];
  return taken == no_piece ? 0 : exchange_worth(taken) - kind_of(position.board()[origin(move)]);
}

}  // namespace xiangqi
