#pragma once

// What `analyze` prints of one position.

#include "cli/json.hpp"
#include "search/stakes_analysis.hpp"

namespace ply::cli {

/// The mover's chances of a win, a draw and a loss.
Json probabilities_json(const State& state, const Line& line);

/// `stakes` is for a game that has those. Its lines may be in another order than the report's.
Json search_json(const State& state, const SearchReport& report,
                 const std::optional<StakesAnalysis>& stakes);
std::string search_text(const State& state, const SearchReport& report,
                        const std::optional<StakesAnalysis>& stakes);

}  // namespace ply::cli
