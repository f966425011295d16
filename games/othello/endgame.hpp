#pragma once

// What the solver is told of an ending.

#include <bit>

#include <plyboard/abilities/margin_hints.hpp>

#include "lines.hpp"

namespace othello {

struct Ending {
  Bits own;
  Bits enemy;
  Bits board;
  int size;

  Bits empty() const { return board & ~(own | enemy); }

  /// The quadrants with an odd number of empty squares, where the mover may also get the last move.
  Bits odd_quadrants() const {
    const Bits first = first_quadrant(size);
    const int half = size / 2;
    Bits odd = 0;
    for (const int shift : {0, half, 8 * half, 9 * half})
      odd |= first << shift & -static_cast<Bits>(std::popcount(empty() & first << shift) & 1);
    return odd;
  }

  /// Moves are worth having, corners most of all, and so are discs that may give some later. The
  /// side with fewer moves is also the quicker to refute.
  int promise() const {
    const int last = size - 1;
    const Bits top_corners = 1 | Bits{1} << last;
    const Bits corners = top_corners | top_corners << 8 * last;
    const Bits moves = line_ends(own, enemy) & empty();
    const lanes::Four flankable = lanes::flankable & enemy;
    const Bits frontier =
        lanes::any_of(flankable << lanes::step | flankable >> lanes::step) & empty();
    return 100 * (std::popcount(moves) + std::popcount(moves & corners)) +
           10 * std::popcount(frontier) - 50 * std::popcount(enemy & corners);
  }

  [[gnu::always_inline]] ply::MarginBounds bounds(int wanted) const {
    const Bits free = empty();
    if (std::has_single_bit(free)) {
      const int margin = margin_of_last_square(free);
      return {margin, margin};
    }
    const int area = std::popcount(board);
    const int left = std::popcount(free);
    // Stable discs settle only a high demand, and with few squares left a search is as quick.
    if (left < 4 || wanted < 2 * left || area - 2 * std::popcount(enemy) >= wanted) return {};
    return {.at_most = area - 2 * std::popcount(stable_discs(enemy, free, board))};
  }

 private:
  [[gnu::always_inline]] int margin_of_last_square(Bits last) const {
    const int lead = std::popcount(own) - std::popcount(enemy);
    if (const Bits won = flips(last, own, enemy)) return lead + 1 + 2 * std::popcount(won);
    if (const Bits lost = flips(last, enemy, own)) return lead - 1 - 2 * std::popcount(lost);
    return lead + (lead > 0 ? 1 : -1);
  }
};

}  // namespace othello
