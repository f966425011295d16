#include <plyboard/game/view.hpp>

#include <utility>

namespace ply {

namespace {

View make_grid(int columns, int rows) {
  const auto letter = [](int column) { return std::string(1, static_cast<char>('a' + column)); };
  View view;
  for (int row = 0; row < rows; ++row) {
    const std::string number = std::to_string(row + 1);
    const double y = rows - 1 - row;
    view.labels.push_back({number, -1, y});
    for (int column = 0; column < columns; ++column) {
      view.cells.push_back(
          {.name = letter(column) + number, .x = static_cast<double>(column), .y = y});
    }
  }
  for (int column = 0; column < columns; ++column) {
    view.labels.push_back({letter(column), static_cast<double>(column), static_cast<double>(rows)});
  }
  return view;
}

}  // namespace

// A network that reads the view asks for the same grid at every node, and a copy is much quicker.
View View::grid(int columns, int rows) {
  thread_local std::pair size(0, 0);
  thread_local View last;
  if (size != std::pair(columns, rows)) last = make_grid(columns, rows);
  size = {columns, rows};
  return last;
}

}  // namespace ply
