#pragma once

#include "move.hpp"

namespace backgammon {

constexpr Step step_from(int point, int die) { return {point, std::max(point - die, off)}; }

/// The points from which one die can be played, whatever becomes of the other dice.
inline Points sources(const Army& army, Points blocked, int die) {
  const Points free_to_move = contains(army.occupied(), bar) ? bit(bar) : army.occupied();
  const Points with_landing = (all_points & ~blocked) << die;
  const Points bearing_off = army.is_home() ? bit(std::min(die, army.rearmost())) : 0;
  return free_to_move & (with_landing | bearing_off);
}

/// The dice that a play has yet to use.
struct DiceLeft {
  Dice dice;
  int used = 0;

  /// Calls `visit(die, rest)` for each die that could be played next.
  template <class Visit>
  void for_each(const Visit& visit) const {
    if (!dice.rolled() || used == most_steps) return;
    if (dice.doubles()) return visit(dice.high, DiceLeft{dice, used + 1});
    visit(dice.high, DiceLeft{{dice.low, 0}, used + 1});
    if (dice.low != 0) visit(dice.low, DiceLeft{{dice.high, 0}, used + 1});
  }
};

/// The 30 opening rolls, or the 21 others.
void generate_rolls(bool opening, ply::MoveList& list);

/// One play for each position that the dice can legally lead to; a pass if they cannot be played.
void generate_plays(const Board& board, Dice dice, ply::MoveList& list);

}  // namespace backgammon
