#pragma once

// What can be seen of a position without searching it.

#include <cstdlib>

#include <plyboard/game/move.hpp>

#include "position.hpp"

namespace connect4 {

/// The win if there is one; else the moves that do not lose at once; else any one move.
template <class Word>
Word candidate_cells(const Bitboards<Word>& board) {
  const auto one_of = [](Word cells) { return cells & -cells; };
  const Word playable = board.playable();
  if (const Word wins = playable & board.threats(board.mine); wins != 0) return one_of(wins);
  const Word dangers = board.threats(board.theirs());
  if (const Word blocks = playable & dangers; blocks != 0) return one_of(blocks);
  const Word safe = playable & ~(dangers >> 1);
  return safe != 0 ? safe : one_of(playable);
}

template <class Word>
void add_columns(const Bitboards<Word>& board, Word cells, ply::MoveList& list) {
  ply::Move* next = list.room_for(most_width);
  for (int column = 0; column < board.geometry.width; ++column) {
    next->bits = column;
    next += (cells & board.column(column)) != 0 ? 1 : 0;
  }
  list.commit(next);
}

/// The cells that a side can still get if its opponent, who has `answerer`, answers every disc by
/// playing on top of it: every other row, up to where such an answer wins.
template <class Word>
Word left_by_answering(const Bitboards<Word>& board, Word answerer) {
  const Word fatal = board.threats(answerer) & ~board.lower_of_pairs();
  return board.empty() & board.lower_of_pairs() & board.below(fatal);
}

inline constexpr int no_win = -1;

/// The mover cannot force a win in fewer plies than this; `no_win` if it cannot force one at all.
template <class Word>
int movers_soonest_win(const Bitboards<Word>& board) {
  const bool all_even = board.odd_columns() == 0;
  const Word reachable = all_even ? left_by_answering(board, board.theirs()) : board.empty();
  if (!board.has_four(board.mine | reachable)) return no_win;
  return (board.playable() & board.threats(board.mine)) != 0 ? 1 : 3;
}

/// The same for the side that is waiting.
template <class Word>
int waiters_soonest_win(const Bitboards<Word>& board) {
  // With just one odd column, the mover can play there and answer from then on.
  const Word odd = board.odd_columns();
  const Word reachable =
      count(odd) == 1 ? left_by_answering(board, board.mine | odd) : board.empty();
  if (!board.has_four(board.theirs() | reachable)) return no_win;
  const Word playable = board.playable();
  return (board.threats(board.theirs()) & (playable | playable << 1)) != 0 ? 2 : 4;
}

/// Higher for a move that leaves more ways to win, and then for one nearer the centre.
template <class Word>
int promise(const Bitboards<Word>& board, int column) {
  constexpr int per_threat = 1024;
  constexpr int per_half_column = 64;
  const Word landing = board.playable() & board.column(column);
  return per_threat * count(board.threats(board.mine | landing)) -
         per_half_column * std::abs(2 * column + 1 - board.geometry.width);
}

}  // namespace connect4
