#include "report/page.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/unicode.hpp"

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
.faint { stroke: var(--soft); stroke-width: .8; fill: none }
h3 { font-size: .95rem; font-weight: 500; margin: 1.2rem 0 .2rem } h3, code { overflow-wrap: anywhere }
circle.hollow { fill: var(--paper); stroke: var(--soft); stroke-width: 1.5 }
</style>
)";

}  // namespace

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

std::string whole_page(std::string_view title, std::string_view body) {
  return fmt::format("{0}<title>{1}</title>\n</head>\n<body>\n<h1>{1}</h1>\n{2}</body>\n</html>\n",
                     head, escaped(title), body);
}

std::vector<double> Axis::ticks(double least_step) const {
  const double rough = std::max((high - low) / 7, least_step);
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

std::string grid(const Axis& x, const Axis& y, std::string_view x_name, double least_step) {
  std::string body = label((x.from + x.to) / 2, y.from + 34, "middle", x_name);
  for (const double tick : y.ticks(least_step))
    body += line("grid", x.from, y.at(tick), x.to, y.at(tick)) +
            label(x.from - 8, y.at(tick), "end", fmt::format("{:.8g}", tick));
  for (const double tick : x.ticks())
    body += label(x.at(tick), y.from + 16, "middle", fmt::format("{:.0f}", tick));
  return body;
}

std::string polyline(std::string_view style, std::span<const Spot> spots) {
  std::string points;
  for (const auto& [x, y] : spots) points += fmt::format("{:.1f},{:.1f} ", x, y);
  return fmt::format("<polyline class=\"{}\" points=\"{}\"/>\n", style, points);
}

std::string dot(double x, double y, std::string_view style) {
  return fmt::format("<circle class=\"{}\" cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"4\"/>\n", style, x, y);
}

std::string line(std::string_view style, double x1, double y1, double x2, double y2) {
  return fmt::format(
      "<line class=\"{}\" x1=\"{:.1f}\" y1=\"{:.1f}\" x2=\"{:.1f}\" y2=\"{:.1f}\"/>\n", style, x1,
      y1, x2, y2);
}

std::string label(double x, double y, std::string_view anchor, std::string_view text,
                  std::string_view style) {
  return fmt::format("<text class=\"{}\" x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\">{}</text>\n",
                     style, x, y + 4, anchor, escaped(text));
}

std::string chart(std::string_view title, double height, const std::string& body) {
  return fmt::format("<svg role=\"img\" aria-label=\"{}\" viewBox=\"0 0 {} {}\">\n{}</svg>\n",
                     escaped(title), chart_width, height, body);
}

}  // namespace ply::report
