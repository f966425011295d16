#pragma once

// Boards of rows and columns: squares, intersections and hexagons. Cell 0 is a1, and the numbers go
// along the rows, each of which takes as many as the widest board has columns.

#include <plyboard/base/error.hpp>
#include <plyboard/base/options.hpp>
#include <plyboard/board/cell_set.hpp>
#include <plyboard/detail/board_layout.hpp>

namespace ply {

/// A step or a leap. Columns count towards the later letters, and rows towards the higher numbers.
struct Direction {
  int columns = 0;
  int rows = 0;

  constexpr Direction operator-() const { return {-columns, -rows}; }
  constexpr Direction operator+(Direction other) const {
    return {columns + other.columns, rows + other.rows};
  }
  constexpr Direction operator*(int times) const { return {columns * times, rows * times}; }
};

using Directions = FixedList<Direction, 16>;

inline constexpr Directions orthogonal{{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
inline constexpr Directions diagonal{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
inline constexpr Directions eight_ways{{-1, -1}, {0, -1}, {1, -1}, {-1, 0},
                                       {1, 0},   {-1, 1}, {0, 1},  {1, 1}};
inline constexpr Directions knight_leaps{{-1, -2}, {1, -2}, {-2, -1}, {2, -1},
                                         {-2, 1},  {2, 1},  {-1, 2},  {1, 2}};
/// The neighbours of a hexagon.
inline constexpr Directions six_ways{{0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}};

/// Use it through Grid, Intersections, Hexagons and Resizable.
template <Shape Tile, int Columns, int Rows, bool IsResizable = false>
class Lattice {
  static_assert(Columns >= 1 && Columns <= 26 && Rows >= 1 && Rows <= 26,
                "A board has from 1 to 26 columns and rows");

 public:
  using Cells = CellSet<Columns * Rows>;
  using AsResizable = Lattice<Tile, Columns, Rows, true>;
  static constexpr int capacity = Columns * Rows;
  static constexpr bool is_resizable = IsResizable;

  /// Takes its size from the option `size`, or from `width` and `height`. Throws InputError.
  void resize([[maybe_unused]] const Options& options) {
    if constexpr (IsResizable) {
      const auto read = [&options](std::string_view name, int most) {
        if (!options.has(name)) name = "size";
        const std::int64_t wanted = options.has(name) ? options.integer(name) : most;
        if (wanted < 1 || wanted > most)
          throw InputError("the board's " + std::string(name) + " must be from 1 to " +
                           std::to_string(most));
        return static_cast<int>(wanted);
      };
      size_.columns = read("width", Columns);
      size_.rows = read("height", Rows);
      size_.all = block(0, size_.columns, size_.rows);
    }
  }

  constexpr int columns() const { return size_.columns; }
  constexpr int rows() const { return size_.rows; }
  constexpr Cells all() const { return size_.all; }

  static constexpr int cell(int column, int row) { return row * Columns + column; }
  static constexpr int column_of(int cell) { return cell % Columns; }
  static constexpr int row_of(int cell) { return cell / Columns; }
  static constexpr int offset(Direction way) { return way.rows * Columns + way.columns; }

  /// Each counts from 0.
  constexpr Cells row(int row) const { return first_row.shifted(row * Columns) & all(); }
  constexpr Cells column(int column) const {
    return column >= 0 && column < Columns ? first_column.shifted(column) & all() : Cells{};
  }

  /// Where a step from each of `cells` lands, if that is on the board.
  [[gnu::always_inline]] constexpr Cells shift(const Cells& cells, Direction way) const {
    return step(cells, way) & all();
  }

  /// The cells that share a side, or a line, with any of `cells`.
  [[gnu::always_inline]] constexpr Cells adjacent(const Cells& cells) const {
    Cells next =
        step(cells, {0, -1}) | step(cells, {-1, 0}) | step(cells, {1, 0}) | step(cells, {0, 1});
    if constexpr (Tile == Shape::hexagon) next |= step(cells, {1, -1}) | step(cells, {-1, 1});
    return next & all();
  }

  /// Those of `cells` that are in a straight line of `length` or more.
  constexpr Cells in_a_row(const Cells& cells, int length) const {
    Cells found = runs<Direction{1, 0}>(cells, length) | runs<Direction{0, 1}>(cells, length) |
                  runs<Direction{-1, 1}>(cells, length);
    if constexpr (Tile != Shape::hexagon) found |= runs<Direction{1, 1}>(cells, length);
    return found;
  }

  /// The cells of the widest board that an Equipment::outline has.
  static constexpr Cells within(std::string_view outline, bool from_top) {
    if (outline.empty()) return block(0, Columns, Rows);
    if (outline.size() != Rows * (Columns + 1) - 1)
      throw std::invalid_argument("an outline needs a mark for each cell, and '/' between rows");
    Cells kept;
    for (int at = 0; at < capacity; ++at) {
      const int line = from_top ? row_of(at) : Rows - 1 - row_of(at);
      if (outline[line * (Columns + 1) + column_of(at)] != '#') kept.add(at);
    }
    return kept;
  }

  detail::BoardPlan plan() const {
    return {.shape = Tile, .columns = columns(), .rows = rows(), .stride = Columns};
  }

 private:
  /// On the widest board.
  [[gnu::always_inline]] static constexpr Cells step(const Cells& cells, Direction way) {
    if (way.columns <= -Columns || way.columns >= Columns) return {};
    const Cells moved = cells.shifted(offset(way));
    return way.columns == 0 ? moved : moved & landings[way.columns + Columns - 1];
  }

  static constexpr Cells block(int first, int end, int height) {
    Cells cells;
    for (int row = 0; row < height; ++row) {
      for (int column = first; column < end; ++column) cells.add(cell(column, row));
    }
    return cells;
  }

  template <Direction Way>
  constexpr Cells runs(const Cells& cells, int length) const {
    Cells ends = cells;
    for (int more = 1; more < length && ends; ++more) ends = shift(ends, Way) & cells;
    for (int more = 1; more < length && ends; ++more) ends |= shift(ends, -Way);
    return ends;
  }

  static constexpr Cells first_row = block(0, Columns, 1);
  static constexpr Cells first_column = block(0, 1, Rows);
  // For each number of columns stepped, the cells that can be reached without wrapping round.
  static constexpr auto landings = [] {
    std::array<Cells, 2 * Columns - 1> masks;
    for (int by = 1 - Columns; by < Columns; ++by)
      masks[by + Columns - 1] = block(std::max(by, 0), Columns + std::min(by, 0), Rows);
    return masks;
  }();

  struct FixedSize {
    static constexpr int columns = Columns;
    static constexpr int rows = Rows;
    static constexpr Cells all = block(0, Columns, Rows);
  };
  struct ChosenSize {
    int columns = Columns;
    int rows = Rows;
    Cells all = FixedSize::all;
  };
  [[no_unique_address]] std::conditional_t<IsResizable, ChosenSize, FixedSize> size_;
};

template <int Columns, int Rows>
using Grid = Lattice<Shape::square, Columns, Rows>;

/// Pieces stand where lines cross, as in Go.
template <int Columns, int Rows>
using Intersections = Lattice<Shape::intersection, Columns, Rows>;

/// A rhombus, as in Hex: each row is half a cell to the right of the one before.
template <int Columns, int Rows>
using Hexagons = Lattice<Shape::hexagon, Columns, Rows>;

/// Any size up to that of `Largest`, by the game's option `size`, or `width` and `height`.
template <class Largest>
using Resizable = typename Largest::AsResizable;

}  // namespace ply
