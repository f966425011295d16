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

/// What endgame tables say of a position: null, or nothing, if they do not have it.
Json table_json(std::optional<Prospect> table);
std::string table_text(std::optional<Prospect> table);

}  // namespace ply::cli
