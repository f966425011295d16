// What the framework works out about a board from its view.

#include <plyboard/detail/board_map.hpp>

#include <cmath>

#include <plyboard/detail/move_ends.hpp>

namespace ply::detail {

std::vector<std::optional<BoardMap::Place>> lattice_places(std::span<const Cell> cells) {
  constexpr double farthest = 1000;
  std::vector<std::optional<BoardMap::Place>> places;
  for (const Cell& cell : cells) {
    const bool is_hexagon = cell.shape == Shape::hexagon;
    const double column = is_hexagon ? std::floor(cell.x - cell.y / 2 + 0.25) : cell.x;
    const auto is_whole = [](double at) {
      return std::abs(at) <= farthest && at == std::round(at);
    };
    places.emplace_back();
    if ((is_hexagon || cell.shape == Shape::square || cell.shape == Shape::intersection) &&
        is_whole(column) && is_whole(cell.y))
      places.back() = {static_cast<int>(column), static_cast<int>(cell.y)};
  }
  return places;
}

MoveEnds ends_of(const Paths& paths, int cells) {
  if (paths.empty() || paths.front().cells.empty()) return {};
  const std::vector<int>& path = paths.front().cells;
  if (std::min(path.front(), path.back()) < 0 || std::max(path.front(), path.back()) >= cells)
    return {};
  return {path.size() > 1 ? path.front() : MoveEnds::nowhere, path.back()};
}

}  // namespace ply::detail
