#pragma once

#include "learn/trainer.hpp"
#include "report/summary.hpp"

namespace ply::report {

// In CSV, no text can become a formula in a spreadsheet.

/// A row for each player, or for each parameter of a tuning run.
std::string as_csv(const Summary& summary);

/// The first line of a table of games, and the line for a finished one.
std::string_view games_csv_head();
std::string as_csv(const std::string& source, const GameRow& game);

/// One page that needs no other file and runs no script.
std::string as_html(const Summary& summary);

/// The same for the generations of a training run so far, of which there must be one.
std::string as_html(std::string_view game, std::span<const GenerationReport> generations,
                    std::span<const MatchReport> matches);

}  // namespace ply::report
