#pragma once

// What the bits of a ply::Move mean: a roll before the dice are known, and a play after. The
// unusual moves have bits above those.

#include <algorithm>
#include <optional>
#include <vector>

#include <plyboard/game/move.hpp>

#include "board.hpp"

namespace backgammon {

using ply::Move;

/// In the opening roll the first die is White's; in any other it is the higher.
struct Roll {
  int first = 0;
  int second = 0;

  static Roll of(Move move) {
    return {static_cast<int>(move.bits / 8), static_cast<int>(move.bits % 8)};
  }
  Move move() const { return {static_cast<std::uint64_t>(first * 8 + second)}; }
  Dice dice() const { return {std::max(first, second), std::min(first, second)}; }
};

/// A play is up to four steps, the first in the lowest bits.
inline constexpr Move pass{0};
inline constexpr int most_steps = 4;
inline constexpr int point_bits = 5;
inline constexpr int step_bits = 2 * point_bits;

constexpr Move with_step(Move play, int index, Step step) {
  const auto packed = static_cast<std::uint64_t>(step.from << point_bits | step.to);
  return {play.bits | packed << (index * step_bits)};
}

template <class Visit>
void for_each_step(Move play, const Visit& visit) {
  constexpr std::uint64_t point_mask = (1U << point_bits) - 1;
  for (std::uint64_t rest = play.bits; rest != 0; rest >>= step_bits) {
    visit(Step{static_cast<int>(rest >> point_bits & point_mask),
               static_cast<int>(rest & point_mask)});
  }
}

inline std::vector<Step> steps_of(Move play) {
  std::vector<Step> steps;
  for_each_step(play, [&](Step step) { steps.push_back(step); });
  return steps;
}

constexpr Move unusual(std::uint64_t number) { return {number << (most_steps * step_bits)}; }
constexpr bool is_unusual(Move move) { return move.bits >= unusual(1).bits; }

inline constexpr Move no_double = unusual(1);
inline constexpr Move offer_double = unusual(2);
inline constexpr Move take = unusual(3);
inline constexpr Move drop = unusual(4);
inline constexpr Move next_game = unusual(5);

/// A resignation that has been accepted, in a match.
struct Concession {
  Side loser = white;
  std::uint8_t grade = 1;

  static constexpr std::optional<Concession> of(Move move) {
    const std::uint64_t number = move.bits / unusual(1).bits;
    if (number < 8) return std::nullopt;
    return Concession{static_cast<Side>(number / 4 % 2), static_cast<std::uint8_t>(number % 4)};
  }
  constexpr Move move() const { return unusual(8 + 4 * static_cast<int>(loser) + grade); }
};

/// Still as the side that made the play sees it.
inline Board after(Board board, Move play) {
  for_each_step(play, [&](Step step) { board.make(step); });
  return board;
}

}  // namespace backgammon
