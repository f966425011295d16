#pragma once

#include "search/solver_team.hpp"

namespace ply {

/// The verdict and a move, by depth-first proof-number search on one thread. It follows the lines
/// that leave the opponent the fewest choices, however long, and so does not find the quickest win.
Solution prove_by_numbers(SolverTeam& team, const State& state, std::size_t mebibytes);

}  // namespace ply
