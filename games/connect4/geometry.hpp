#pragma once

#include <array>
#include <cstdint>

namespace connect4 {

/// A set of cells on any board. Bits run up each column in turn, with a spare one on top that keeps
/// a line from wrapping into the next column.
using Cells = __uint128_t;

inline constexpr int least_size = 4;
inline constexpr int most_width = 9;  // so that a move is one digit
inline constexpr int most_height = 12;

/// What depends only on the size of the board.
struct Geometry {
  int width = 0;
  int height = 0;
  bool narrow = false;  ///< 64 bits hold every cell
  Cells board = 0;
  Cells bottom = 0;
  /// The lower cell of each pair, when the columns are paired off from the top.
  Cells lower_of_pairs = 0;
  std::array<Cells, most_width> columns{};

  constexpr int index(int column, int row) const { return column * (height + 1) + row; }
  constexpr Cells cell(int column, int row) const { return Cells{1} << index(column, row); }
};

constexpr Geometry measure(int width, int height) {
  Geometry geometry{.width = width, .height = height, .narrow = width * (height + 1) <= 64};
  for (int column = 0; column < width; ++column) {
    for (int row = 0; row < height; ++row) {
      geometry.columns[column] |= geometry.cell(column, row);
      if ((height - row) % 2 == 0) geometry.lower_of_pairs |= geometry.cell(column, row);
    }
    geometry.board |= geometry.columns[column];
    geometry.bottom |= geometry.cell(column, 0);
  }
  return geometry;
}

/// Shared, so that a position need only point to it.
inline const Geometry& geometry_of(int width, int height) {
  static constexpr auto table = [] {
    std::array<std::array<Geometry, most_height - least_size + 1>, most_width - least_size + 1> all;
    for (int columns = least_size; columns <= most_width; ++columns) {
      for (int rows = least_size; rows <= most_height; ++rows)
        all[columns - least_size][rows - least_size] = measure(columns, rows);
    }
    return all;
  }();
  return table.at(width - least_size).at(height - least_size);
}

}  // namespace connect4
