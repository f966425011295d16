#pragma once

#include "search/solver_team.hpp"

namespace ply {

/// How the game stands at its end, for `side`. The margin is none in a game without one.
ExactValue final_value_for(Side side, const State& ended);

/// The margin and a move that achieves it, for a game with a margin that is not over. The verdict
/// and the plies are those of a line in which both sides play for the margin. If it is stopped
/// first, the verdict is what is known of the margin's sign.
Solution find_best_margin(SolverTeam& team, const State& state);

}  // namespace ply
