#pragma once

// What a table says of a position, and how that follows from what it says of the next ones.

#include <cstdint>

#include <plyboard/game/outcome.hpp>

namespace ply {

/// For the mover, with the clock at 0; more is better. The distance of a win or a loss is the plies
/// until the game ends or a move sets the clock back.
using TableValue = std::int16_t;

inline constexpr TableValue table_draw = 0;
inline constexpr int no_move_limit = 30000;
/// Marks an entry that is no position, while a table is being made.
inline constexpr TableValue no_position = INT16_MIN;

constexpr TableValue table_win(int distance) { return static_cast<TableValue>(32000 - distance); }
constexpr TableValue table_loss(int distance) { return static_cast<TableValue>(distance - 32000); }
constexpr int distance_of(TableValue value) { return 32000 - (value < 0 ? -value : value); }

constexpr Prospect prospect_of(TableValue value) {
  return value > 0 ? Prospect::win : value < 0 ? Prospect::loss : Prospect::draw;
}
constexpr TableValue table_value(Prospect prospect, int distance) {
  return static_cast<TableValue>(static_cast<int>(prospect) * table_win(distance));
}

/// The value of a move that leads to `next`. It is a draw if it needs more than `plies_left`.
constexpr TableValue value_of_move(TableValue next, bool keeps_mover, bool resets_clock,
                                   int plies_left) {
  const int distance = resets_clock ? 1 : distance_of(next) + 1;
  if (next == table_draw || distance > plies_left) return table_draw;
  return (next > 0) == keeps_mover ? table_win(distance) : table_loss(distance);
}

}  // namespace ply
