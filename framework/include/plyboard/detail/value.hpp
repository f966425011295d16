#pragma once

#include <plyboard/toolkit/value.hpp>

namespace ply::detail {

using toolkit::infinite_value;
using toolkit::is_decisive;
using toolkit::max_depth;
using toolkit::max_evaluation;
using toolkit::Value;
using toolkit::win_value;
using toolkit::Window;

inline constexpr int max_height = 200;  ///< moves from the root, with extensions and quiescence
/// A win that endgame tables promise. It is 200.00, so it counts as a very good evaluation, and not
/// as a forced end: a mate that the search has seen outranks it.
inline constexpr Value table_win_value = 20000;
inline constexpr Value no_value = -infinite_value - 1;

/// Whether the value is a win that the search or the tables have shown, and so not a guess.
constexpr bool is_known_win(Value value) { return value >= table_win_value - max_height; }

}  // namespace ply::detail
