#pragma once

#include "check/checked_game.hpp"

namespace ply {

/// Looks for mistakes in how moves are written and read.
class SpellingInspector {
 public:
  explicit SpellingInspector(const CheckedGame& game) : game_(game) {}

  /// `in_turns` is the same position with whole turns as its moves; null in the middle of one.
  MaybeMistake inspect(const State& state, const State* in_turns);

 private:
  MaybeMistake check_sample(const State& state, MoveSpan moves);
  MaybeMistake check_earlier_spellings(const State& state) const;
  std::vector<Move> some_turns(const State& turns);

  const CheckedGame& game_;
  PerSide<std::vector<std::string>> earlier_;  // from each side's last turn
  Random random_{1};
};

}  // namespace ply
