#include "evaluation.hpp"

namespace connect4 {

namespace {

constexpr int disc_in_open_line = 2;
constexpr int pair_in_open_line = 3;
constexpr int threat = 30;
constexpr int threat_on_own_row = 70;
constexpr int stacked_threats = 150;
constexpr int about_to_win = 5000;

/// Counts each disc once for every line of four that it may yet be part of, which favours the
/// centre on a board of any size.
template <class Word>
int open_lines(const Bitboards<Word>& board, Word discs) {
  const int across = board.geometry.height + 1;
  int value = 0;
  for (const int step : {1, across - 1, across, across + 1}) {
    const Word open = board.fours_along(discs | board.empty(), step);
    Word one = 0;
    Word two = 0;
    for (int place = 0; place < 4; ++place) {
      const Word held = open & (discs >> place * step);
      value += disc_in_open_line * count(held);
      two |= one & held;
      one |= held;
    }
    value += pair_in_open_line * count(two);
  }
  return value;
}

template <class Word>
int lasting_threats(Word own, Word opposing, Word own_rows) {
  // One just above an opposing threat comes too late.
  const Word useful = own & ~(opposing << 1);
  return threat * count(useful) + threat_on_own_row * count(useful & own_rows) +
         stacked_threats * count(useful & (own >> 1));
}

template <class Word>
int evaluate(const Bitboards<Word>& board) {
  const Word my_threats = board.threats(board.mine);
  const Word their_threats = board.threats(board.theirs());
  if ((my_threats & board.playable()) != 0) return about_to_win;
  const Word to_block = their_threats & board.playable();
  if (count(to_block) > 1 || (to_block << 1 & their_threats) != 0) return -about_to_win;

  // As the board fills, the side that moves with an even number of cells left gets the lower cell
  // of each pair.
  const bool even = count(board.empty()) % 2 == 0;
  const Word my_rows = even ? board.lower_of_pairs() : ~board.lower_of_pairs();
  return open_lines(board, board.mine) - open_lines(board, board.theirs()) +
         lasting_threats(my_threats, their_threats, my_rows) -
         lasting_threats(their_threats & ~to_block, my_threats, ~my_rows);
}

}  // namespace

int evaluate(const Position& position) {
  return position.with_bitboards([](const auto& board) { return evaluate(board); });
}

}  // namespace connect4
