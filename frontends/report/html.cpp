#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/unicode.hpp"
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
  const std::optional<SprtRun>& run = summary.standings.sprt();
  if (!run) return "";
  const double lower = run->test().lower_bound();
  const double upper = run->test().upper_bound();
  const Axis x{0, static_cast<double>(std::max<std::int64_t>(run->now().pairs, 1)), 40,
               chart_width - 40};
  const Axis y{std::min(lower, run->now().llr) - 0.4, std::max(upper, run->now().llr) + 0.4, 230,
               6};
  std::string body;
  for (const double tick : y.ticks())
    body += line("grid", x.from, y.at(tick), x.to, y.at(tick)) +
            label(x.from - 8, y.at(tick), "end", signed_number(tick));
  for (const double tick : x.ticks())
    body += label(x.at(tick), y.from + 12, "middle", fmt::format("{:.0f}", tick));
  for (const double bound : {lower, upper}) {
    body += line("bound", x.from, y.at(bound), x.to, y.at(bound)) +
            label(x.to + 8, y.at(bound), "start", bound == upper ? "H1" : "H0");
  }
  body += label((x.from + x.to) / 2, y.from + 30, "middle", "pairs of games") +
          R"(<polyline class="data" points=")";
  for (const auto& [pairs, llr] : run->path())
    body += fmt::format("{:.1f},{:.1f} ", x.at(static_cast<double>(pairs)), y.at(llr));
  return fmt::format(
      "<h2>Sequential test</h2>\n<p>{}</p>\n{}", escaped(summary.sprt_line()),
      chart("The log-likelihood ratio by pairs played", y.from + 42, body + "\"/>\n"));
}

}  // namespace

std::string as_html(const Summary& summary) {
  std::string html = tournament_html(summary.standings);
  if (const std::string note = summary.note_on_repeats(); !note.empty())
    html += fmt::format("<p>{}.</p>\n", escaped(note));
  return whole_page(
      summary.headline(),
      html + section("Standings", summary.player_table(), 1, 1) + ratings_chart(summary) +
          sprt_chart(summary) + section("Crosstable", summary.crosstable(), 1, 1) +
          section("Pairings", summary.pairing_table(), 0, 1) +
          "<p>The crosstable gives wins, draws and losses of the row against the column. LOS is "
          "the "
          "likelihood that the player is the stronger. Pairs counts the openings, each played from "
          "both sides, in which the player scored 0, ½, 1, 1½ and 2.</p>\n" +
          section("Faults", summary.fault_table(), 0, 1));
}

}  // namespace ply::report
