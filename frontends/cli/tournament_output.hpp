#pragma once

// What the standings say of a batch's format and history, as text and as JSON.

#include "cli/json.hpp"
#include "match/standings.hpp"

namespace ply::cli {

/// The changes on resumes, and a Swiss table or a knockout's matches. May be empty.
std::string tournament_text(const Standings& standings);

/// The keys `format`, `games_per_opening`, `changes` and `tournament`.
Json tournament_json(const Standings& standings);

}  // namespace ply::cli
