#pragma once

// Jellyfish's `.mat`, in which most backgammon programs and servers give a match. White is the
// player of the left column.

#include <plyboard/game/record_format.hpp>

namespace backgammon::mat {

/// The names of the heading's `; [Name "value"]`, each with the tag that it is here.
inline constexpr std::array<std::pair<std::string_view, std::string_view>, 6> tag_names{
    {{"Player 1", "White"},
     {"Player 2", "Black"},
     {"Site", "Site"},
     {"Event", "Event"},
     {"Round", "Round"},
     {"EventDate", "Date"}}};

bool starts_match(std::string_view line, std::string_view title);
std::unique_ptr<ply::RecordFormat::Collector> match_collector();
/// A record for each game.
std::vector<ply::RecordTree> read_match(std::string_view text, std::int64_t first_line);

/// If it `may_go_on` from the games before it, a later game of a match gets no heading.
std::string write_match(const ply::RecordTree& record, const ply::State& start, bool may_go_on);

}  // namespace backgammon::mat
