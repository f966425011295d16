#pragma once

#include "board.hpp"

namespace shogi {

/// The first four lead to lower squares, and each of the others is the opposite of one of those.
enum Way { up, leftward, up_left, up_right, down, rightward, down_right, down_left };

/// Each table also has a row for `nowhere`, which is empty.
struct AttackTables {
  AttackTables();

  std::array<std::array<Bitboard, squares + 1>, 8> rays{};
  /// The squares that a piece reaches without sliding.
  std::array<std::array<std::array<Bitboard, squares + 1>, no_kind>, 2> steps{};
  std::array<Bitboard, 9> columns{};
  /// The way from one square to another, or -1 if they are not in line.
  std::array<std::array<std::int8_t, squares + 1>, squares + 1> ways{};
};

extern const AttackTables tables;

inline Bitboard steps_of(Side side, Kind kind, int from) {
  return tables.steps[static_cast<int>(side)][kind][from];
}

/// Up to and including the first piece.
template <Way Toward>
Bitboard slide(int from, Bitboard occupied) {
  const Bitboard ray = tables.rays[Toward][from];
  const Bitboard blockers = ray & occupied;
  if constexpr (Toward >= down) return ray & (blockers ^ (blockers - 1));
  return ray & ~tables.rays[Toward][highest(blockers | 1)];
}

inline Bitboard lance_attacks(Side side, int from, Bitboard occupied) {
  return side == sente ? slide<up>(from, occupied) : slide<down>(from, occupied);
}
inline Bitboard bishop_attacks(int from, Bitboard occupied) {
  return slide<up_left>(from, occupied) | slide<up_right>(from, occupied) |
         slide<down_left>(from, occupied) | slide<down_right>(from, occupied);
}
inline Bitboard rook_attacks(int from, Bitboard occupied) {
  return slide<up>(from, occupied) | slide<down>(from, occupied) | slide<leftward>(from, occupied) |
         slide<rightward>(from, occupied);
}

inline Bitboard attacks_of(Side side, Kind kind, int from, Bitboard occupied) {
  const Bitboard near = steps_of(side, kind, from);
  if (unpromoted(kind) == bishop) return near | bishop_attacks(from, occupied);
  if (unpromoted(kind) == rook) return near | rook_attacks(from, occupied);
  return kind == lance ? lance_attacks(side, from, occupied) : near;
}

/// From `from` through `to` to the edge; nothing if they are not in line.
inline Bitboard ray_through(int from, int to) {
  const int way = tables.ways[from][to];  // NOLINT(*-signed-char-misuse): it is a number
  return way < 0 ? 0 : tables.rays[way][from];
}
inline Bitboard between(int one, int other) {
  return ray_through(one, other) & ray_through(other, one);
}

}  // namespace shogi
