#include <fmt/core.h>

#include "report/exports.hpp"

namespace ply::report {

namespace {

std::string text_field(std::string text) {
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
  if (text.find_first_of("\",;\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

std::string as_csv(const Summary& summary) {
  std::string csv = "name,games,wins,draws,losses,score,elo,elo_error,points_per_game,faults\r\n";
  for (const int player : summary.ranking) {
    const PlayerTotals& totals = summary.standings.players()[player];
    std::int64_t faults = 0;
    for (const auto& [ending, count] : totals.faults) faults += count;
    csv += fmt::format("{},{},{},{},{},{},{:.2f},{:.2f},{:.4f},{}\r\n",
                       text_field(summary.name(player)), totals.games(), totals.wins, totals.draws,
                       totals.losses, totals.score(), summary.ratings[player].elo,
                       summary.ratings[player].error, totals.points_per_game(), faults);
  }
  return csv;
}

}  // namespace ply::report
