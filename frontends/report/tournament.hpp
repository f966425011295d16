#pragma once

// The table of a Swiss tournament, the bracket of a knockout, and what changed between resumes.

#include "match/standings.hpp"
#include "report/summary.hpp"

namespace ply::report {

/// Places, points and tie-breaks, and each round's opponent. Empty for other formats.
Table swiss_table(const Standings& standings);

/// Every match of a Swiss or knockout tournament, round by round. Empty for other formats.
Table match_table(const Standings& standings);

/// "Round 3" or "Semi-finals", for a round from 0.
std::string round_name(const Standings& standings, int round);

/// "Swiss, 5 rounds: won by NAME". Empty for other formats.
std::string tournament_line(const Standings& standings);

/// A sentence for each setting that changed on a resume, and each player that was added.
std::vector<std::string> change_lines(const BatchInfo& info);

/// All of the above for a page, with the bracket as a drawing.
std::string tournament_html(const Standings& standings);

}  // namespace ply::report
