#pragma once

#include <plyboard/search/score.hpp>

namespace ply::detail {

/// Inside the search: an evaluation, or `win_value` less the plies to a forced end.
using Value = int;

inline constexpr int max_depth = 120;
inline constexpr int max_height = 200;  ///< plies from the root, with extensions and quiescence
inline constexpr Value win_value = Score::decisive;
inline constexpr Value infinite_value = win_value + 1;
inline constexpr Value max_evaluation = 30000;
/// A win that endgame tables promise, which is better than any evaluation and worse than a mate.
inline constexpr Value table_win_value = 20000;
inline constexpr Value no_value = -infinite_value - 1;

constexpr bool is_decisive(Value value) {
  return value > max_evaluation || value < -max_evaluation;
}

/// Only values strictly between the two need to be exact.
struct Window {
  Value alpha = -infinite_value;
  Value beta = infinite_value;

  constexpr Window flipped() const { return {-beta, -alpha}; }
  /// Asks only whether a move beats alpha.
  constexpr Window scout() const { return {alpha, alpha + 1}; }
  constexpr bool is_scout() const { return beta == alpha + 1; }
  constexpr bool contains(Value value) const { return alpha < value && value < beta; }
};

}  // namespace ply::detail
