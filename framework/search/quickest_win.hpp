#pragma once

#include "search/solver_team.hpp"

namespace ply {

/// Until the move limit draws the game.
detail::Distance plies_left_in(const State& state);

/// The verdict, the plies and a move, for a game that is not over. It asks about ever longer wins
/// for both sides, until one has a win or neither can have. Short wins come first, so the length of
/// the game need not be bounded.
Solution find_quickest_win(SolverTeam& team, const State& state);

}  // namespace ply
