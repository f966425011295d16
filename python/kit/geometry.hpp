#pragma once

#include <plyboard/board/lattice.hpp>

namespace ply::python {

/// What Lattice and Graph work out at compile time, for a board that is known only at run time.
/// Its cells have the same numbers as theirs.
class Geometry {
 public:
  static constexpr int longest_side = 26;
  static constexpr int capacity = longest_side * longest_side;
  using Cells = CellSet<capacity>;

  /// `equipment` must outlive this. Throws InputError if the two make no board.
  Geometry(const detail::BoardPlan& plan, const Equipment& equipment);

  const detail::BoardLayout& layout() const { return layout_; }
  const Cells& all() const { return all_; }
  Cells adjacent(const Cells& cells) const;

  // These throw for a graph.
  int columns() const { return lattice().columns; }
  int rows() const { return lattice().rows; }
  int offset(Direction way) const { return way.rows * columns() + way.columns; }
  Cells row(int number) const;
  Cells column(int number) const;
  Cells shift(const Cells& cells, Direction way) const;
  Cells in_a_row(const Cells& cells, int length) const;

  /// Throws unless it is a graph.
  Cells whole_lines(const Cells& cells) const;

 private:
  const detail::BoardPlan& lattice() const;
  void join_lattice();
  void join_graph();

  detail::BoardPlan plan_;
  detail::BoardLayout layout_;
  Cells all_;
  std::vector<Cells>
      landings_;  // for each number of columns stepped, the cells that do not wrap round
  std::vector<Cells> lines_;       // of a graph
  std::vector<Cells> neighbours_;  // likewise, by cell
};

}  // namespace ply::python
