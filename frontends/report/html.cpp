#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/phrases.hpp"
#include "base/unicode.hpp"
#include "report/exports.hpp"

namespace ply::report {

namespace {

constexpr std::string_view head = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --ink: #1f2328; --soft: #656d76; --rule: #d8dee4; --mark: #0b62c4; --paper: #fff }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e6edf3; --soft: #9198a1; --rule: #353c45; --mark: #63a8f7; --paper: #14181d }
}
body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); max-width: 48rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.4rem } h2 { font-size: 1.05rem; margin: 2rem 0 .4rem } p { color: var(--soft); margin: .4rem 0 }
div { overflow-x: auto } table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: .3rem .6rem; text-align: right; border-bottom: 1px solid var(--rule); white-space: nowrap }
th { color: var(--soft); font-weight: 500 } .name { text-align: left; white-space: normal; overflow-wrap: anywhere }
svg { width: 100%; font-size: 12px } text { fill: var(--soft) } text.player { fill: var(--ink) }
.grid { stroke: var(--rule) } .bound { stroke: var(--soft); stroke-dasharray: 4 4 }
.data { stroke: var(--mark); stroke-width: 2; fill: none } circle { fill: var(--mark) }
</style>
)";

constexpr double chart_width = 720;

std::string escaped(std::string_view text) {
  std::string html;
  for (const char c : printable(text)) {
    switch (c) {
      case '&': html += "&amp;"; break;
      case '<': html += "&lt;"; break;
      case '>': html += "&gt;"; break;
      case '"': html += "&quot;"; break;
      case '\'': html += "&#39;"; break;
      default: html += c;
    }
  }
  return html;
}

/// The columns from `first_name` to `last_name` hold words, and the rest numbers.
std::string section(std::string_view title, const Table& table, std::size_t first_name,
                    std::size_t last_name) {
  if (table.size() < 2) return "";
  std::string html = fmt::format("<h2>{}</h2>\n<div><table>\n", title);
  for (const auto& row : table) {
    html += "<tr>";
    for (std::size_t column = 0; column < row.size(); ++column) {
      html += fmt::format("<{0}{1}>{2}</{0}>", &row == table.data() ? "th" : "td",
                          column >= first_name && column <= last_name ? " class=\"name\"" : "",
                          escaped(row[column]));
    }
    html += "</tr>\n";
  }
  return html + "</table></div>\n";
}

/// Maps a range of values onto a stretch of the drawing.
struct Axis {
  double low;
  double high;
  double from;
  double to;

  double at(double value) const { return from + (value - low) / (high - low) * (to - from); }

  /// Round values, about six of them, and at least one apart.
  std::vector<double> ticks() const {
    const double rough = std::max((high - low) / 7, 1.0);
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double step = power * (rough > 5 * power   ? 10
                                 : rough > 2 * power ? 5
                                 : rough > power     ? 2
                                                     : 1);
    std::vector<double> values;
    for (auto i = static_cast<long>(std::ceil(low / step)); static_cast<double>(i) * step <= high;
         ++i)
      values.push_back(static_cast<double>(i) * step);
    return values;
  }
};

std::string line(std::string_view style, double x1, double y1, double x2, double y2) {
  return fmt::format(
      "<line class=\"{}\" x1=\"{:.1f}\" y1=\"{:.1f}\" x2=\"{:.1f}\" y2=\"{:.1f}\"/>\n", style, x1,
      y1, x2, y2);
}

std::string label(double x, double y, std::string_view anchor, std::string_view text,
                  std::string_view style = "") {
  return fmt::format("<text class=\"{}\" x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\">{}</text>\n",
                     style, x, y + 4, anchor, escaped(text));
}

std::string chart(std::string_view title, double height, const std::string& body) {
  return fmt::format("<svg role=\"img\" aria-label=\"{}\" viewBox=\"0 0 {} {}\">\n{}</svg>\n",
                     title, chart_width, height, body);
}

std::string shortened(std::string name) {
  constexpr std::size_t longest = 22;
  if (display_width(name) <= longest) return name;
  std::size_t cut = longest - 1;
  while (is_continuation_byte(name[cut])) --cut;
  return name.substr(0, cut) + "…";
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
    body += fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"4\"/>\n", x.at(elo), y);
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
  std::string html = fmt::format("{0}<title>{1}</title>\n</head>\n<body>\n<h1>{1}</h1>\n", head,
                                 escaped(summary.headline()));
  if (summary.repeated_games > 0)
    html += fmt::format("<p>{} repeated an earlier one move for move.</p>\n",
                        counted(summary.repeated_games, "game"));
  return html + section("Standings", summary.player_table(), 1, 1) + ratings_chart(summary) +
         sprt_chart(summary) + section("Crosstable", summary.crosstable(), 1, 1) +
         section("Pairings", summary.pairing_table(), 0, 1) +
         "<p>The crosstable gives wins, draws and losses of the row against the column. LOS is the "
         "likelihood that the player is the stronger. Pairs counts the openings, each played from "
         "both sides, in which the player scored 0, ½, 1, 1½ and 2.</p>\n" +
         section("Faults", summary.fault_table(), 0, 1) + "</body>\n</html>\n";
}

}  // namespace ply::report
