#pragma once

// Counts of the 36 rolls, by what lies in the next twelve pips. They are worked out on loading, as
// that takes more steps than Clang allows at compile time.

#include "board.hpp"

namespace backgammon {

inline constexpr int longest_shot = 12;  // beyond it only doubles hit

/// How many rolls cover one of a set of distances, where bit 0 stands for one pip.
inline const auto shots_by_distances = [] {
  std::array<std::uint8_t, 1 << longest_shot> shots{};
  for (int high = 1; high <= 6; ++high) {
    for (int low = 1; low <= high; ++low) {
      Points covered = bit(high) | bit(low) | bit(high + low);
      if (high == low) covered |= bit(3 * high) | bit(4 * high);
      for (Points distances = 0; distances < shots.size(); ++distances) {
        if ((distances & covered >> 1) != 0) shots[distances] += high == low ? 1 : 2;
      }
    }
  }
  return shots;
}();

/// From `hunter`'s chequers that are free to move, to a point in its own numbering.
inline Points distances_to(int target, const Army& hunter) {
  const Points shooters = hunter.on(bar) > 1 ? bit(bar) : hunter.occupied();
  return (shooters >> (target + 1)) % shots_by_distances.size();
}

/// How many rolls take a chequer by both dice past a set of blocked distances.
inline const auto escapes_by_blocks = [] {
  std::array<std::uint8_t, 1 << longest_shot> escapes{};
  for (int high = 1; high <= 6; ++high) {
    for (int low = 1; low <= high; ++low) {
      const Points ways = (bit(high) | bit(low)) >> 1;
      const Points end = bit(high + low) >> 1;
      for (Points blocks = 0; blocks < escapes.size(); ++blocks) {
        if ((blocks & end) == 0 && (blocks & ways) != ways) escapes[blocks] += high == low ? 1 : 2;
      }
    }
  }
  return escapes;
}();

}  // namespace backgammon
