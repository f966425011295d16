#pragma once

// The board's lines as bits, four directions at once. Bit 0 is a1, and a row has eight bits
// whatever the size of the board.

#include <cstdint>

namespace othello {

using Bits = std::uint64_t;

constexpr Bits first_quadrant(int size) {
  return size == 8 ? 0x0f0f0f0f : size == 6 ? 0x070707 : 0x0303;
}

namespace lanes {

/// One set of squares for each of the four axes.
using Four [[gnu::vector_size(32)]] = Bits;

inline constexpr Bits inner_columns = 0x7e7e7e7e7e7e7e7e;
inline constexpr Four step{1, 8, 7, 9};
/// A disc on an outer column is flanked only along it, and leaving it out stops lines from
/// wrapping.
inline constexpr Four flankable{inner_columns, ~Bits{0}, inner_columns, inner_columns};

/// The unbroken lines of `through` that start next to any of `from`, each way along each axis.
struct Runs {
  [[gnu::always_inline]] Runs(Bits from, Bits through) {
    const Four open = flankable & through;
    const Four start = Four{} | from;
    const Four pairs_up = open & open << step;
    const Four pairs_down = pairs_up >> step;
    up = open & start << step;
    down = open & start >> step;
    up |= open & up << step;
    down |= open & down >> step;
    for (int twice = 0; twice < 2; ++twice) {
      up |= pairs_up & up << (step + step);
      down |= pairs_down & down >> (step + step);
    }
  }

  Four up;
  Four down;
};

[[gnu::always_inline]] inline Bits any_of(const Four& sets) {
  return (sets[0] | sets[2]) | (sets[1] | sets[3]);
}

}  // namespace lanes

/// The squares at the end of a line of `enemy` discs that starts at one of `own`.
[[gnu::always_inline]] inline Bits line_ends(Bits own, Bits enemy) {
  const lanes::Runs runs(own, enemy);
  return lanes::any_of(runs.up << lanes::step | runs.down >> lanes::step);
}

[[gnu::always_inline]] inline Bits flips(Bits placed, Bits own, Bits enemy) {
  using lanes::Four;
  const lanes::Runs runs(placed, enemy);
  return lanes::any_of((runs.up & ~Four((runs.up << lanes::step & own) == 0)) |
                       (runs.down & ~Four((runs.down >> lanes::step & own) == 0)));
}

/// Some of `discs` that can never be flipped: along each axis, their line is full, or they stand
/// next to the edge or to another such disc.
inline Bits stable_discs(Bits discs, Bits empty, Bits board) {
  using lanes::Four;
  using lanes::step;
  constexpr Bits not_a = 0xfefefefefefefefe;
  constexpr Bits not_h = not_a >> 1;
  // The squares that have a neighbour below them, and above them.
  const Four on_board = Four{} | board;
  const Four has_below = on_board << step & Four{not_a, ~Bits{0}, not_h, not_a};
  const Four has_above = on_board >> step & Four{not_h, ~Bits{0}, not_a, not_h};
  Four open_up = Four{} | empty;
  Four open_down = open_up;
  Four way_up = has_below;
  Four way_down = has_above;
  for (int doubling = 0; doubling < 3; ++doubling) {
    const Four stride = step << doubling;
    open_up |= way_up & open_up << stride;
    open_down |= way_down & open_down >> stride;
    way_up &= way_up << stride;
    way_down &= way_down >> stride;
  }
  const Four at_risk = (open_up | open_down) & has_below & has_above;
  Bits stable = 0;
  for (Bits before = 1; stable != before;) {
    before = stable;
    const Four anchors = Four{} | stable;
    stable = discs & ~lanes::any_of(at_risk & ~(anchors << step | anchors >> step));
  }
  return stable;
}

}  // namespace othello
