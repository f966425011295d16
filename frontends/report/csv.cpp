#include <fmt/format.h>
#include <fmt/ranges.h>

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

std::string parameters_csv(const Summary& summary) {
  const Table table = summary.parameter_table();
  std::string csv = "name,min,max,start,found\r\n";
  for (const std::vector<std::string>& row : std::span(table).subspan(1))
    csv += fmt::format("{},{}\r\n", text_field(row.front()),
                       fmt::join(std::span(row).subspan(1), ","));
  return csv;
}

/// Empty fields for what is not known.
std::string usage_fields(const Usage& usage) {
  const auto field = [](const MoveTotal& total, double value, int decimals) {
    return total.moves > 0 ? fmt::format("{:.{}f}", value, decimals) : "";
  };
  return fmt::format("{},{},{}", field(usage.seconds, usage.seconds.sum, 3),
                     field(usage.depth, usage.depth.mean().value_or(0), 2),
                     field(usage.nodes, usage.nodes.sum, 0));
}

}  // namespace

std::string_view games_csv_head() {
  return "source,number,first,second,first_score,points,ending,reason,plies,opening,start,"
         "first_seconds,first_depth,first_nodes,second_seconds,second_depth,second_nodes\r\n";
}

// The result is a number, as a spreadsheet would take `1-0` for a date.
std::string as_csv(const std::string& source, const GameRow& game) {
  return fmt::format("{},{},{},{},{},{},{},{},{},{},{},{},{}\r\n", text_field(source), game.number,
                     text_field(game.players.first), text_field(game.players.second),
                     half_points_for(Side::first, game.result) / 2.0, game.result.points,
                     ply::name_of(game.result.ending), text_field(game.result.reason), game.plies,
                     text_field(game.opening.name), text_field(game.opening.start),
                     usage_fields(game.usage.first), usage_fields(game.usage.second));
}

std::string as_csv(const Summary& summary) {
  if (summary.tuning() != nullptr) return parameters_csv(summary);
  std::string csv = "name,games,wins,draws,losses,score,elo,elo_error,points_per_game,faults\r\n";
  for (const int player : summary.ranking) {
    const PlayerTotals& totals = summary.players[player];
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
