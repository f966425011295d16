#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/unicode.hpp"
#include "match/tuned_player.hpp"
#include "report/exports.hpp"
#include "report/page.hpp"
#include "report/tournament.hpp"

namespace ply::report {

namespace {

std::string shortened(std::string name) {
  constexpr std::size_t longest = 22;
  if (display_width(name) <= longest) return name;
  return std::string(cut_to_width(name, longest - 1)) + "…";
}

std::string ratings_chart(const Summary& summary) {
  constexpr double row = 28;
  Axis x{HUGE_VAL, -HUGE_VAL, 180, chart_width - 24};
  for (const Rating& rating : summary.ratings) {
    x.low = std::min(x.low, rating.elo - rating.error - 5);
    x.high = std::max(x.high, rating.elo + rating.error + 5);
  }
  const double bottom = row * static_cast<double>(summary.ranking.size());
  std::string body;
  for (const double tick : x.ticks()) {
    body += line("grid", x.at(tick), 0, x.at(tick), bottom) +
            label(x.at(tick), bottom + 12, "middle", signed_number(tick));
  }
  double y = row / 2;
  for (const int player : summary.ranking) {
    const auto [elo, error] = summary.ratings[player];
    body += label(x.from - 12, y, "end", shortened(summary.name(player)), "player") +
            line("data", x.at(elo - error), y, x.at(elo + error), y);
    for (const double end : {elo - error, elo + error})
      body += line("data", x.at(end), y - 5, x.at(end), y + 5);
    body += dot(x.at(elo), y);
    y += row;
  }
  return "<h2>Ratings</h2>\n<p>Elo from a joint fit of all games, with 95% intervals.</p>\n" +
         chart("Ratings with error bars", bottom + 26, body);
}

std::string sprt_chart(const Summary& summary) {
  const SprtRun* run = summary.sprt();
  if (run == nullptr) return "";
  const double lower = run->test().lower_bound();
  const double upper = run->test().upper_bound();
  const Axis x{0, static_cast<double>(std::max<std::int64_t>(run->now().pairs, 1)), 40,
               chart_width - 72};
  const Axis y{std::min(lower, run->now().llr) - 0.4, std::max(upper, run->now().llr) + 0.4, 230,
               6};
  const std::string_view unit = summary.batch->info().plan.unit_name();
  std::string body = grid(x, y, unit == "pair" ? "pairs of games" : fmt::format("{}s", unit), 1);
  for (const double bound : {lower, upper}) {
    body += line("bound", x.from, y.at(bound), x.to, y.at(bound)) +
            label(x.to + 8, y.at(bound), "start",
                  fmt::format("{} {}", bound == upper ? "H1" : "H0", signed_number(bound, 2)));
  }
  std::vector<Spot> path;
  for (const auto& [pairs, llr] : run->path())
    path.push_back({x.at(static_cast<double>(pairs)), y.at(llr)});
  return fmt::format("<h2>Sequential test</h2>\n<p>{}</p>\n{}", escaped(summary.sprt_line()),
                     chart("The log-likelihood ratio by pairs played", y.from + 46,
                           body + polyline("data", path)));
}

std::string parameter_chart(const SpsaRun& run, std::span<const SpsaRun::Point> path,
                            std::size_t index) {
  const Parameter& parameter = run.parameters()[index];
  const Axis x{0, 2 * static_cast<double>(std::max<std::int64_t>(run.now().pairs, 1)), 64,
               chart_width - 24};
  Axis y{parameter.start, parameter.start, 150, 10};
  for (const SpsaRun::Point& point : path) {
    y.low = std::min(y.low, point.estimates[index]);
    y.high = std::max(y.high, point.estimates[index]);
  }
  // A margin keeps a parameter that hardly moved from looking as if it had.
  const double margin = std::max((parameter.max - parameter.min) / 10, parameter.whole ? 1.0 : 0.0);
  y.low = std::max(y.low - margin, parameter.min);
  y.high = std::min(y.high + margin, parameter.max);
  std::vector<Spot> estimates;
  std::vector<Spot> averages;
  for (const SpsaRun::Point& point : path) {
    const double across = x.at(2 * static_cast<double>(point.pairs));
    estimates.push_back({across, y.at(point.estimates[index])});
    averages.push_back({across, y.at(point.averages[index])});
  }
  return fmt::format("<h3>{}: from {} to {}</h3>\n", escaped(parameter.name),
                     parameter.text(parameter.start), parameter.text(run.found(index))) +
         chart(parameter.name + " by games played", y.from + 46,
               grid(x, y, "games", parameter.whole ? 1 : 0) +
                   line("bound", x.from, y.at(parameter.start), x.to, y.at(parameter.start)) +
                   polyline("faint", estimates) + polyline("data", averages));
}

std::string tuning_sections(const Summary& summary) {
  const SpsaRun& run = *summary.tuning();
  std::string html =
      section("Parameters", summary.parameter_table(), 0, 0) +
      fmt::format("<p>As a player's settings: <code>{}</code></p>\n",
                  escaped(as_assignments(run.settings_found()))) +
      "<h2>Paths</h2>\n<p>The thin line is the estimate that the games were played around. The "
      "thick one is its running average, which ends at the value found. The dashed line is the "
      "start.</p>\n";
  const std::vector<SpsaRun::Point> path = run.path();
  for (std::size_t index = 0; index < run.parameters().size(); ++index)
    html += parameter_chart(run, path, index);
  return html;
}

std::string standings_sections(const Summary& summary) {
  constexpr std::size_t most_pairings = 20'000;
  return section("Standings", summary.player_table(), 1, 1) + ratings_chart(summary) +
         sprt_chart(summary) + section("Crosstable", summary.crosstable(), 1, 1) +
         (summary.pairings.size() > most_pairings
              ? ""
              : section("Pairings", summary.pairing_table(), 0, 1)) +
         "<p>The crosstable gives wins, draws and losses of the row against the column. LOS is the "
         "likelihood that the player is the stronger. Pairs counts the openings, each played from "
         "both sides, in which the player scored 0, ½, 1, 1½ and 2.</p>\n";
}

}  // namespace

std::string as_html(const Summary& summary) {
  std::string html = summary.batch != nullptr ? tournament_html(*summary.batch) : "";
  for (const std::string& warning : summary.warnings())
    html += fmt::format("<p>Note: {}.</p>\n", escaped(warning));
  html += summary.tuning() != nullptr ? tuning_sections(summary) : standings_sections(summary);
  return whole_page(summary.headline(),
                    html + section("Faults", summary.fault_table(), 0, 1) +
                        section("Time, depth and nodes", summary.usage_table(), 0, 0) +
                        section("Openings", summary.opening_table(), 0, 0));
}

}  // namespace ply::report
