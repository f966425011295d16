#include "network/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace ply {

namespace {

using Place = detail::BoardMap::Place;
using Places = std::vector<Place>;

struct Outline {
  Places places;
  /// Whether it has other rows at each edge. A line has not: it means the same everywhere.
  bool minds_edges;
};

Places neighbours_in(const detail::BoardMap& map) {
  Places ways{{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  if (map.hexagonal) ways.insert(ways.end(), {{1, -1}, {-1, 1}});
  return ways;
}

Places block(int columns, int rows) {
  Places places;
  for (int at = 0; at < columns * rows; ++at) places.push_back({at % columns, at / columns});
  return places;
}

/// How many rows a window of that many cells has.
double rows_for(const detail::BoardMap& map, std::size_t cells) {
  return std::pow(map.planes.size() + 1, cells);
}

std::vector<Outline> outlines_for(const detail::BoardMap& map, Shapes shapes) {
  // More would be met too seldom to be learnt.
  constexpr int most_rows = 2200;
  constexpr std::size_t longest_line = 6;
  const auto fits = [&](std::size_t cells) { return rows_for(map, cells) <= most_rows; };
  std::vector<Outline> outlines;
  if (shapes == Shapes::lines || shapes == Shapes::all) {
    for (const Place way : Places{{1, 0}, {0, 1}, {1, -1}, {1, 1}}) {
      Places line;
      for (int at = 0; line.size() < longest_line && fits(line.size() + 1); ++at)
        line.push_back({at * way.column, at * way.row});
      if (line.size() > 1 && !(map.hexagonal && way == Place{1, 1}))
        outlines.push_back({line, false});
    }
  }
  if (shapes == Shapes::blocks || shapes == Shapes::all) {
    Places star = neighbours_in(map);
    star.push_back({0, 0});
    if (fits(star.size())) outlines.push_back({star, true});
    if (fits(6) && !map.hexagonal) {
      outlines.insert(outlines.end(), {{block(2, 3), true}, {block(3, 2), true}});
    } else if (fits(4)) {
      outlines.push_back({block(2, 2), true});
    }
  }
  return outlines;
}

class Lattice {
 public:
  explicit Lattice(const detail::BoardMap& map) : ways_(neighbours_in(map)) {
    for (int cell = 0; cell < std::ssize(map.places); ++cell) {
      if (const std::optional<Place>& place = map.places[cell]) cells_[*place] = cell;
    }
  }

  const std::map<Place, int>& cells() const { return cells_; }

  /// Empty unless all are on the board.
  std::vector<int> cells_under(const Places& outline, Place corner) const {
    std::vector<int> under;
    for (const Place place : outline) {
      const auto found = cells_.find(sum(corner, place));
      if (found == cells_.end()) return {};
      under.push_back(found->second);
    }
    return under;
  }

  /// A bit for each way in which the board ends beside it.
  unsigned edges_beside(const Places& outline, Place corner) const {
    unsigned edges = 0;
    for (std::size_t way = 0; way < ways_.size(); ++way) {
      if (cells_under(outline, sum(corner, ways_[way])).empty()) edges |= 1U << way;
    }
    return edges;
  }

 private:
  static Place sum(Place one, Place other) {
    return {one.column + other.column, one.row + other.row};
  }

  Places ways_;
  std::map<Place, int> cells_;
};

}  // namespace

std::optional<Shapes> shapes_named(std::string_view name) {
  const auto* found = std::ranges::find(shapes_names, name);
  if (found == shapes_names.end()) return std::nullopt;
  return static_cast<Shapes>(found - shapes_names.begin());
}

ShapeWindows::ShapeWindows(const detail::BoardMap& map, Shapes shapes, int features) {
  if (shapes == Shapes::none) return;
  of_feature_.resize(features);
  of_cell_.resize(map.places.size());
  const Lattice lattice(map);
  for (const auto& [outline, minds_edges] : outlines_for(map, shapes)) {
    std::map<unsigned, std::uint32_t> first_rows;  // by edges
    for (const auto& [corner, cell] : lattice.cells()) {
      const std::vector<int> cells = lattice.cells_under(outline, corner);
      if (cells.empty()) continue;
      const auto [first, is_new] =
          first_rows.emplace(minds_edges ? lattice.edges_beside(outline, corner) : 0, rows_);
      if (is_new) rows_ += static_cast<std::uint32_t>(rows_for(map, cells.size()));
      add_window(map, cells, first->second);
    }
  }
  empty_rows_.second = empty_rows_.first;
  if (map.second_offset == 0) return;
  for (std::uint32_t& row : empty_rows_.second) row += rows_;
  rows_ *= 2;
}

std::size_t ShapeWindows::parts() const {
  std::size_t parts = 0;
  for (const std::vector<Part>& of_one : of_feature_) parts += of_one.size();
  return parts;
}

void ShapeWindows::add_window(const detail::BoardMap& map, std::span<const int> cells,
                              std::uint32_t first_row) {
  const auto window = static_cast<std::uint32_t>(empty_rows_.first.size());
  empty_rows_.first.push_back(first_row);
  std::uint32_t digit = 1;
  for (std::uint32_t place = 0; place < cells.size(); ++place, digit *= map.planes.size() + 1) {
    of_cell_[cells[place]].push_back({window, place});
    for (std::uint32_t plane = 0; plane < map.planes.size(); ++plane) {
      const int feature = map.planes[plane] + cells[place] * map.stride;
      of_feature_[feature].push_back({window, (plane + 1) * digit});
      if (map.second_offset != 0) of_feature_[feature + map.second_offset] = of_feature_[feature];
    }
  }
}

}  // namespace ply
