#include "network/board_lines.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <plyboard/game/features.hpp>

namespace ply {

std::string board_lines(const detail::BoardMap& map) {
  std::string text = fmt::format("board: {} {} {} {} {} {}\nplanes: {}\n", map.cells,
                                 map.places.size(), map.planes.size(), map.stride,
                                 map.second_offset, int{map.hexagonal}, fmt::join(map.planes, " "));
  for (std::size_t cell = 0; cell < map.places.size(); ++cell) {
    const auto& place = map.places[cell];
    text += fmt::format("cell: {} {}\n",
                        place ? fmt::format("{} {}", place->column, place->row) : "- -",
                        map.seen_by_second[cell]);
  }
  return text;
}

detail::BoardMap read_board_lines(const BoardLineSource& source, int features) {
  constexpr int farthest = 1000;
  const auto& [take, number] = source;
  const std::vector<std::string> board = take("board", 6);
  detail::BoardMap map{.cells = number(board[0], 1, FeatureSet::largest - 1)};
  const int placed = number(board[1], 1, std::min(map.cells, features));
  const int planes = number(board[2], 1, features / placed);
  map.stride = number(board[3], 1, features / placed);
  const int last_cell = (placed - 1) * map.stride;
  map.second_offset = number(board[4], 0, features - 1 - last_cell);
  map.hexagonal = number(board[5], 0, 1) != 0;
  for (const std::string& plane : take("planes", planes))
    map.planes.push_back(number(plane, 0, features - 1 - last_cell - map.second_offset));
  while (std::ssize(map.places) < placed) {
    const std::vector<std::string> cell = take("cell", 3);
    map.places.emplace_back();
    if (cell[0] != "-")
      map.places.back() = {number(cell[0], -farthest, farthest),
                           number(cell[1], -farthest, farthest)};
    map.seen_by_second.push_back(number(cell[2], 0, placed - 1));
  }
  return map;
}

}  // namespace ply
