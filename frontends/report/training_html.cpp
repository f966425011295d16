#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/phrases.hpp"
#include "report/exports.hpp"
#include "report/page.hpp"

namespace ply::report {

namespace {

using Generations = std::span<const GenerationReport>;

struct Point {
  int generation;
  double value;
  double error = 0;
  bool on_line = true;
};

std::string generation_chart(std::string_view title, const std::vector<Point>& points,
                             double least_step) {
  const Axis x{0, static_cast<double>(points.back().generation), 56, chart_width - 16};
  Axis y{0, least_step, 230, 10};
  for (const Point& point : points) {
    y.low = std::min(y.low, point.value - point.error);
    y.high = std::max(y.high, point.value + point.error);
  }
  std::string body = grid(x, y, "generation", least_step);
  std::vector<Spot> path;
  for (const auto& [generation, value, error, on_line] : points) {
    const double across = x.at(generation);
    if (on_line) path.push_back({across, y.at(value)});
    if (error > 0)
      body += line(on_line ? "data" : "bound", across, y.at(value - error), across,
                   y.at(value + error));
    body += dot(across, y.at(value), on_line ? "" : "hollow");
  }
  return chart(title, y.from + 46, body + polyline("data", path));
}

std::string elo_chart(Generations generations) {
  if (!generations.front().gate) return "";
  std::vector<Point> points{{0, 0}};
  for (const GenerationReport& report : generations)
    points.push_back(
        {report.generation, report.gate->elo, report.gate->error, report.gate->accepted});
  return "<h2>Gates</h2>\n<p>Each network against the best before it, added up from the first "
         "weights, with the 95% interval of its own match. A hollow one was not accepted. These "
         "games have equal, tiny searches, so a match at equal time will show less.</p>\n" +
         generation_chart("Elo by generation", points, 1);
}

std::string loss_chart(Generations generations) {
  std::vector<Point> points;
  for (const GenerationReport& report : generations)
    points.push_back({report.generation, report.loss});
  return "<h2>Loss</h2>\n<p>The mean squared error on the newest held-out games. Each generation "
         "has games of its own, so it may rise while play improves.</p>\n" +
         generation_chart("Held-out loss by generation", points, 0.0001);
}

Table generation_table(Generations generations) {
  Table table{{"Generation", "Games", "Positions", "Loss before", "Loss"}};
  if (generations.front().gate) table.front().insert(table.front().end(), {"Gain", "Elo", "Gate"});
  for (const auto& [generation, games, positions, loss_before, loss, gate] : generations) {
    table.push_back({std::to_string(generation), std::to_string(games), std::to_string(positions),
                     fmt::format("{:.5f}", loss_before), fmt::format("{:.5f}", loss)});
    if (!gate) continue;
    table.back().insert(table.back().end(),
                        {fmt::format("{} ± {:.0f}", signed_number(gate->gain), gate->error),
                         signed_number(gate->elo), gate->accepted ? "accepted" : "not accepted"});
  }
  return table;
}

std::string matches_section(std::span<const MatchReport> matches) {
  if (matches.empty()) return "";
  Table table{{"After generation", "Games", "Elo", "Match", "Result"}};
  for (const MatchReport& match : matches) {
    const bool is_trial = match.anchor().empty();
    table.push_back(
        {std::to_string(match.generation), std::to_string(match.games),
         fmt::format("{} ± {:.0f}", signed_number(match.elo), match.error),
         is_trial ? "search with " + match.name : "against " + std::string(match.anchor()),
         !is_trial        ? ""
         : match.accepted ? "accepted"
                          : "not accepted"});
  }
  return section("At equal time", table, 3, 4);
}

}  // namespace

std::string as_html(std::string_view game, Generations generations,
                    std::span<const MatchReport> matches) {
  constexpr std::size_t gate_column = 7;
  return whole_page(
      fmt::format("Training {}: {}", game, counted(std::ssize(generations), "generation")),
      matches_section(matches) + elo_chart(generations) + loss_chart(generations) +
          section("Generations", generation_table(generations), gate_column, gate_column));
}

}  // namespace ply::report
