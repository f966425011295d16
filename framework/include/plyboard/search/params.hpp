#pragma once

namespace ply {

/// The constants of the generic alpha-beta. A game overrides any of them with a member
/// `static constexpr ply::SearchParams search_params{...}`.
struct SearchParams {
  int unit = 100;      ///< what evaluate() gives for one pawn, man or point
  int max_points = 1;  ///< with chance: the most that one game can be worth
  int aspiration_depth = 5;
  int aspiration_window = 25;  ///< either side of the last value, in evaluate()'s terms
  int expected_moves = 25;     ///< that the time on a clock is spread over
};

}  // namespace ply
