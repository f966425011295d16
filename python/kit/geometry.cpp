#include "kit/geometry.hpp"

#include <fmt/format.h>
#include <plyboard/base/text.hpp>
#include <plyboard/board/graph.hpp>

namespace ply::python {

namespace {

detail::BoardPlan checked(const detail::BoardPlan& plan, const Equipment& equipment) {
  if (plan.shape == Shape::intersection && plan.columns == 0) {
    int mentions = 0;
    detail::for_each_graph_point(plan.graph, [&](int /*line*/, std::string_view name) {
      if (name.empty()) throw InputError("a line of the graph has a point without a name");
      ++mentions;
    });
    if (mentions == 0 || detail::GraphNames(plan.graph).points.size() > Geometry::capacity)
      throw InputError(fmt::format("a graph has from 1 to {} points", Geometry::capacity));
    return plan;
  }
  if (std::min(plan.columns, plan.rows) < 1 ||
      std::max(plan.columns, plan.rows) > Geometry::longest_side)
    throw InputError(
        fmt::format("a board has from 1 to {} columns and rows", Geometry::longest_side));
  const std::vector<std::string_view> outline = split(equipment.outline, '/');
  const auto is_whole = [&plan](std::string_view row) { return std::ssize(row) == plan.columns; };
  if (!equipment.outline.empty() &&
      (std::ssize(outline) != plan.rows || !std::ranges::all_of(outline, is_whole) ||
       equipment.outline.find('.') == std::string_view::npos))
    throw InputError("an outline needs a '.' or a '#' for each cell, and '/' between rows");
  return plan;
}

}  // namespace

Geometry::Geometry(const detail::BoardPlan& plan, const Equipment& equipment)
    : plan_(checked(plan, equipment)), layout_(plan, equipment) {
  plan.graph.empty() ? join_lattice() : join_graph();
}

void Geometry::join_lattice() {
  landings_.resize(2 * plan_.columns - 1);
  for (int cell = 0; cell < plan_.columns * plan_.rows; ++cell) {
    if (layout_.index_of(cell) < 0) continue;
    all_.add(cell);
    for (int from = 0; from < plan_.columns; ++from)
      landings_[cell % plan_.columns - from + plan_.columns - 1].add(cell);
  }
}

void Geometry::join_graph() {
  const detail::GraphNames names(plan_.graph);
  lines_.resize(names.lines);
  neighbours_.resize(names.points.size());
  detail::for_each_graph_point(plan_.graph, [&](int line, std::string_view name) {
    all_.add(names.number_of(name));
    lines_[line].add(names.number_of(name));
  });
  for (const auto [from, to] : layout_.blank_view().lines)
    neighbours_[from].add(to), neighbours_[to].add(from);
}

const detail::BoardPlan& Geometry::lattice() const {
  if (!plan_.graph.empty())
    throw std::invalid_argument("a graph has no rows, columns or directions");
  return plan_;
}

Geometry::Cells Geometry::row(int number) const {
  Cells cells;
  for (int column = 0; number >= 0 && number < rows() && column < columns(); ++column)
    cells.add(number * columns() + column);
  return cells & all_;
}

Geometry::Cells Geometry::column(int number) const {
  Cells cells;
  for (int row = 0; number >= 0 && number < columns() && row < rows(); ++row)
    cells.add(row * columns() + number);
  return cells & all_;
}

Geometry::Cells Geometry::shift(const Cells& cells, Direction way) const {
  if (std::abs(way.columns) >= columns()) return {};
  return (cells & all_).shifted(offset(way)) & landings_[way.columns + columns() - 1];
}

Geometry::Cells Geometry::adjacent(const Cells& cells) const {
  Cells next;
  if (plan_.graph.empty()) {
    for (const Direction way : plan_.shape == Shape::hexagon ? six_ways : orthogonal)
      next |= shift(cells, way);
  } else {
    for (const int cell : cells& all_) next |= neighbours_[cell];
  }
  return next;
}

Geometry::Cells Geometry::in_a_row(const Cells& cells, int length) const {
  Cells found;
  for (const Direction way : lattice().shape == Shape::hexagon ? six_ways : eight_ways) {
    if (std::pair(way.rows, way.columns) < std::pair(0, 0)) continue;  // the same line, backwards
    Cells ends = cells & all_;
    for (int more = 1; more < length && ends; ++more) ends = shift(ends, way) & cells;
    for (int more = 1; more < length && ends; ++more) ends |= shift(ends, -way);
    found |= ends;
  }
  return found;
}

Geometry::Cells Geometry::whole_lines(const Cells& cells) const {
  if (plan_.graph.empty())
    throw std::invalid_argument("only a graph has whole lines; use in_a_row()");
  Cells found;
  for (const Cells& line : lines_) {
    if (line.count() > 1 && (line & cells) == line) found |= line;
  }
  return found;
}

}  // namespace ply::python
