#pragma once

#include <map>

#include "game/setup.hpp"

namespace ply::python {

/// A number for each step that a game may have, the same in every position, as the output of a
/// policy network needs. It comes from the step's first and last cells and its label.
///
/// Seeded random games show which kinds of step there are. Each kind has a block of numbers: one
/// for a step with no cells, one for each cell, or one for each pair. The last numbers are spare,
/// and go in the order of their tokens to steps of other kinds, and to those that would share one.
class StepNumbering {
 public:
  explicit StepNumbering(const GameSetup& game);

  int size() const { return first_spare_ + spares_; }
  /// For each of the moves() of a state that goes step by step.
  std::vector<int> numbers(const State& state) const;

 private:
  struct Kind {
    int cells = 0;  ///< 2 stands for any more, too
    std::string label{};

    auto operator<=>(const Kind&) const = default;
  };
  struct Slot {
    Kind kind{};
    int offset = 0;  ///< in the block of its kind

    auto operator<=>(const Slot&) const = default;
  };

  Slot slot_of(const State& state, Move step) const;
  /// Notes the kinds of its steps, and returns how many would need a spare number.
  int survey(const State& state);

  int cells_ = 0;
  std::map<Kind, int> blocks_;  // where each starts
  int first_spare_ = 0;
  int spares_ = 0;
};

/// A copy whose moves are single steps. In a game without steps, those are its moves.
std::unique_ptr<State> step_by_step(const State& state);

}  // namespace ply::python
