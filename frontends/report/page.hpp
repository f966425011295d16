#pragma once

// The parts of a page that needs no other file and runs no script.

#include "report/summary.hpp"

namespace ply::report {

std::string escaped(std::string_view text);

/// `body` is HTML, and `title` is not.
std::string whole_page(std::string_view title, std::string_view body);

/// The columns from `first_name` to `last_name` hold words, and the rest numbers.
std::string section(std::string_view title, const Table& table, std::size_t first_name,
                    std::size_t last_name);

inline constexpr double chart_width = 720;

/// Maps a range of values onto a stretch of the drawing.
struct Axis {
  double low;
  double high;
  double from;
  double to;

  double at(double value) const { return from + (value - low) / (high - low) * (to - from); }

  /// Round values, about six of them, and at least `least_step` apart.
  std::vector<double> ticks(double least_step = 1) const;
};

/// A place in the drawing.
struct Spot {
  double x;
  double y;
};

/// The rules and numbers of a plot. Those of `y` are at least `least_step` apart.
std::string grid(const Axis& x, const Axis& y, std::string_view x_name, double least_step);
std::string polyline(std::string_view style, std::span<const Spot> spots);
std::string line(std::string_view style, double x1, double y1, double x2, double y2);
std::string dot(double x, double y, std::string_view style = "");
std::string label(double x, double y, std::string_view anchor, std::string_view text,
                  std::string_view style = "");
std::string chart(std::string_view title, double height, const std::string& body);

}  // namespace ply::report
