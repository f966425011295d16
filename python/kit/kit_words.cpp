// The words of the board kit, for Python. Each checks what the kit would take on trust.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "binding/bindings.hpp"
#include "binding/values.hpp"
#include "kit/scripted_rules.hpp"

namespace ply::python {

namespace {

using Cells = Geometry::Cells;
using Position = PositionObject;
using Set = CellsObject;

int cell_on(const Position& self, int cell) {
  if (cell < 0 || cell >= Geometry::capacity || !self.rules.all().has(cell))
    throw py::index_error(fmt::format("the board has no cell {}", cell));
  return cell;
}

Move move_of(const Position& self, const BoardMoveObject& move) {
  if (!self.rules.fits(move.move)) throw py::value_error("this is no move of this game");
  return move.move;
}

int kind_to_become(const Position& self, std::optional<int> kind) {
  if (kind) self.rules.of_kind(*kind);  // throws unless it is declared
  return kind.value_or(BoardMove::same_kind);
}

/// One way, or several.
std::vector<Direction> ways_of(const py::object& given) {
  using Pair = std::pair<int, int>;
  py::detail::make_caster<Pair> one;
  py::detail::make_caster<std::vector<Pair>> several;
  std::vector<Pair> pairs;
  if (one.load(given, false)) {
    pairs = {static_cast<Pair>(one)};
  } else if (several.load(given, false)) {
    pairs = static_cast<std::vector<Pair>&>(several);
  } else {
    throw py::type_error("a way is (columns, rows), and several are a list of those");
  }
  std::vector<Direction> ways;
  for (const auto& [columns, rows] : pairs) {
    constexpr int far = Geometry::longest_side;
    if (columns == 0 && rows == 0) throw py::value_error("a way cannot be (0, 0)");
    ways.push_back({std::clamp(columns, -far, far), std::clamp(rows, -far, far)});
  }
  return ways;
}

template <class Add>
void append(py::list& moves, const Add& add) {
  thread_local MoveList added;
  added.clear();
  add(added);
  for (const Move move : added) moves.append(BoardMoveObject{move});
}

void bind_cells(py::module_& module) {
  const auto listed = [](const Set& set) {
    std::vector<int> cells;
    for (const int cell : set.cells) cells.push_back(cell);
    return cells;
  };
  NativeClass<Set>(
      module, "A set of cells, with `&`, `|`, `^`, `-`, `~`, `in` and `len()`. It never changes.")
      .static_method(
          "of",
          [](const py::args& cells) {
            Set set{};
            for (const py::handle given : cells) {
              const py::ssize_t cell = PyNumber_AsSsize_t(given.ptr(), PyExc_IndexError);
              if (PyErr_Occurred() != nullptr) throw py::error_already_set();
              if (cell < 0 || cell >= Geometry::capacity)
                throw py::index_error(fmt::format("no board has a cell {}", cell));
              set.cells.add(static_cast<int>(cell));
            }
            return set;
          },
          "The set of these cells.")
      .method(
          "first",
          [](const Set& set) {
            return set.cells ? set.cells.first() : throw py::index_error("this set has no cell");
          },
          "The lowest cell.")
      .method(
          "__and__", [](const Set& one, const Set& other) { return Set{one.cells & other.cells}; },
          py::is_operator())
      .method(
          "__or__", [](const Set& one, const Set& other) { return Set{one.cells | other.cells}; },
          py::is_operator())
      .method(
          "__xor__", [](const Set& one, const Set& other) { return Set{one.cells ^ other.cells}; },
          py::is_operator())
      .method(
          "__sub__", [](const Set& one, const Set& other) { return Set{one.cells - other.cells}; },
          py::is_operator())
      .method(
          "__eq__", [](const Set& one, const Set& other) { return one.cells == other.cells; },
          py::is_operator())
      .method("__invert__", [](const Set& set) { return Set{~set.cells}; })
      .method("__bool__", [](const Set& set) { return static_cast<bool>(set.cells); })
      .method("__len__", [](const Set& set) { return set.cells.count(); })
      .method("__contains__",
              [](const Set& set, int cell) {
                return cell >= 0 && cell < Geometry::capacity && set.cells.has(cell);
              })
      .method("__iter__", [listed](const Set& set) { return py::iter(py::cast(listed(set))); })
      .method("__hash__",
              [listed](const Set& set) { return py::hash(py::tuple(py::cast(listed(set)))); })
      .method("__repr__", [listed](const Set& set) {
        return fmt::format("Cells.of({})", fmt::join(listed(set), ", "));
      });
}

void bind_board_moves(py::module_& module) {
  using Action = BoardMove::Action;
  using Self = const BoardMoveObject&;
  static constexpr std::array actions{"place", "move", "remove", "pass", "named"};
  const auto action = [](Self self) {
    return actions.at(static_cast<std::size_t>(BoardMove::of(self.move).action));
  };
  NativeClass<BoardMoveObject>(module, "A move as the rules of a game on the board kit see it.")
      .property("action", action, "`place`, `move`, `remove`, `pass` or `named`.")
      .property(
          "origin", [](Self self) { return BoardMove::of(self.move).from; },
          "The cell that a piece moves from.")
      .property(
          "to", [](Self self) { return BoardMove::of(self.move).to; },
          "The cell that is placed on, moved to or emptied; or which named move it is.")
      .property(
          "kind",
          [](Self self) {
            const BoardMove move = BoardMove::of(self.move);
            return move.action <= Action::move && move.kind != BoardMove::same_kind
                       ? std::optional(move.kind)
                       : std::nullopt;
          },
          "The kind that is placed, or that a piece is promoted to; otherwise None.")
      .method(
          "__eq__", [](Self one, Self other) { return one.move == other.move; }, py::is_operator())
      .method("__hash__", [](Self self) { return self.move.bits; })
      .method("__repr__", [action](Self self) {
        const BoardMove move = BoardMove::of(self.move);
        return fmt::format("<BoardMove {} origin={} to={}>", action(self), move.from, move.to);
      });
  module.attr("PASS") = BoardMoveObject{pass_move};
  module.def(
      "named_move",
      [](int index) {
        if (index < 0 || index >= 8) throw py::index_error("a named move has a number from 0 to 7");
        return BoardMoveObject{named_move(index)};
      },
      py::arg("index"), "The move with that place in `Equipment.named_moves`.");
}

void bind_contents(NativeClass<Position>& type) {
  using Self = const Position&;
  const auto of_side = [](Self self, Side side, std::optional<int> kind) {
    return Set{kind ? self.rules.pieces(side, *kind) : self.rules.pieces(side)};
  };
  const py::arg_v any_kind = py::arg("kind") = py::none();
  type.method(
          "to_move", [](Self self) { return static_cast<int>(self.rules.to_move()); },
          "The side to move: 0 or 1.")
      .method(
          "waiting", [](Self self) { return static_cast<int>(self.rules.waiting()); },
          "The other side.")
      .method(
          "turn_step", [](Self self) { return self.rules.turn_step(); },
          "Which of `Equipment.steps` is due, from 0.")
      .method(
          "last_cell", [](Self self) { return self.rules.last_cell(); },
          "Where the last step of this turn ended.")
      .method(
          "all", [](Self self) { return Set{self.rules.all()}; }, "Every cell of the board.")
      .method(
          "occupied", [](Self self) { return Set{self.rules.occupied()}; },
          "The cells with a piece.")
      .method(
          "empty", [](Self self) { return Set{self.rules.empty()}; }, "The cells without a piece.")
      .method(
          "own",
          [of_side](Self self, std::optional<int> kind) {
            return of_side(self, self.rules.to_move(), kind);
          },
          any_kind, "The mover's pieces, or those of one kind.")
      .method(
          "enemy",
          [of_side](Self self, std::optional<int> kind) {
            return of_side(self, self.rules.waiting(), kind);
          },
          any_kind, "The other side's pieces, or those of one kind.")
      .method(
          "pieces",
          [of_side](Self self, int side, std::optional<int> kind) {
            return of_side(self, side_numbered(side), kind);
          },
          py::arg("side"), any_kind, "One side's pieces, or those of one kind.")
      .method(
          "of_kind", [](Self self, int kind) { return Set{self.rules.of_kind(kind)}; },
          py::arg("kind"), "The pieces of one kind, whoever owns them.")
      .method(
          "kind_at",
          [](Self self, int cell) {
            return self.rules.occupied().has(cell_on(self, cell))
                       ? std::optional(self.rules.kind_at(cell))
                       : std::nullopt;
          },
          py::arg("cell"), "The kind of the piece on a cell, or None.")
      .method(
          "in_hand",
          [](Self self, int side, int kind) {
            return self.rules.in_hand(side_numbered(side), kind);
          },
          py::arg("side"), py::arg("kind") = 0,
          "How many pieces of a kind a side has off the board.")
      .method(
          "counter", [](Self self, int index) { return self.rules.counter(index); },
          py::arg("index"), "One of `Equipment.counters`.")
      .method(
          "board_hash", [](Self self) { return self.rules.board_hash(); },
          "A hash of the pieces on the board, and of nothing else.");
}

void bind_geometry(NativeClass<Position>& type) {
  using Self = const Position&;
  constexpr int far = Geometry::longest_side;
  type.method(
          "size",
          [](Self self) {
            return std::pair(self.rules.board().geometry().columns(), self.rules.board().rows());
          },
          "The columns and rows of the board.")
      .method(
          "cell",
          [](Self self, int column, int row) {
            const Cells found = self.rules.row(row) & self.rules.column(column);
            return found ? found.first()
                         : throw py::index_error(fmt::format(
                               "the board has no cell in column {} and row {}", column, row));
          },
          py::arg("column"), py::arg("row"), "The cell there, counting from 0 at a1.")
      .method(
          "column_of",
          [](Self self, int cell) { return self.rules.board().column_of(cell_on(self, cell)); },
          py::arg("cell"), "A cell's column, from 0.")
      .method(
          "row_of",
          [](Self self, int cell) { return self.rules.board().row_of(cell_on(self, cell)); },
          py::arg("cell"), "A cell's row, from 0.")
      .method(
          "cells", [](Self self, const std::string& names) { return Set{self.rules.cells(names)}; },
          py::arg("names"), "Cells by their names, as in `cells('a4 d1')`.")
      .method(
          "row", [](Self self, int number) { return Set{self.rules.row(number)}; },
          py::arg("number"), "The cells of a row, counted from 0.")
      .method(
          "column", [](Self self, int number) { return Set{self.rules.column(number)}; },
          py::arg("number"), "The cells of a column, counted from 0.")
      .method(
          "rows",
          [](Self self, int low, int high) {
            return Set{self.rules.rows(std::max(low, 0), std::min(high, +far))};
          },
          py::arg("low"), py::arg("high"), "The rows from `low` to `high`, both included.")
      .method(
          "home_row",
          [](Self self, int side, int number) {
            return Set{self.rules.home_row(side_numbered(side), std::clamp(number, -1, +far))};
          },
          py::arg("side"), py::arg("number") = 0, "A row, counted from that side's end.")
      .method(
          "shift",
          [](Self self, const Set& from, const py::object& ways) {
            Set reached{};
            for (const Direction way : ways_of(ways))
              reached.cells |= self.rules.shift(from.cells, way);
            return reached;
          },
          py::arg("cells"), py::arg("ways"), "Where one step from each cell lands.")
      .method(
          "slide",
          [](Self self, const Set& from, const py::object& ways, const Set& through) {
            Set passed{};
            for (const Direction way : ways_of(ways))
              passed.cells |= self.rules.slide(from.cells, way, through.cells);
            return passed;
          },
          py::arg("cells"), py::arg("ways"), py::arg("through"),
          "The unbroken lines of `through` that start one step from any of the cells.")
      .method(
          "adjacent", [](Self self, const Set& set) { return Set{self.rules.adjacent(set.cells)}; },
          py::arg("cells"), "Their neighbours.")
      .method(
          "group",
          [](Self self, const Set& seeds, const Set& within) {
            return Set{self.rules.group(seeds.cells, within.cells)};
          },
          py::arg("seeds"), py::arg("within"), "All of `within` that is connected to the seeds.")
      .method(
          "in_a_row",
          [](Self self, const Set& set, int length) {
            return Set{self.rules.in_a_row(set.cells, length)};
          },
          py::arg("cells"), py::arg("length"), "Those in a straight line of `length` or more.")
      .method(
          "whole_lines",
          [](Self self, const Set& set) {
            return Set{self.rules.board().geometry().whole_lines(set.cells)};
          },
          py::arg("cells"), "On a graph, those that fill a whole line.")
      .method(
          "jumped",
          [](Self self, const BoardMoveObject& move) {
            return Set{self.rules.jumped(move_of(self, move))};
          },
          py::arg("move"), "The cell halfway along a move, if there is one.");
}

void bind_listing(NativeClass<Position>& type) {
  using Self = const Position&;
  const py::arg_v promoted = py::arg("becomes") = py::none();
  type.method(
          "add_placements",
          [](Self self, py::list moves, const Set& where, int kind) {
            append(moves,
                   [&](MoveList& list) { self.rules.add_placements(list, where.cells, kind); });
          },
          py::arg("moves"), py::arg("cells"), py::arg("kind") = 0,
          "Adds placing a piece on each of the cells.")
      .method(
          "add_removals",
          [](Self self, py::list moves, const Set& where) {
            append(moves, [&](MoveList& list) { self.rules.add_removals(list, where.cells); });
          },
          py::arg("moves"), py::arg("cells"), "Adds taking each of those pieces off the board.")
      .method(
          "add_moves",
          [](Self self, py::list moves, int origin, const Set& to, std::optional<int> becomes) {
            append(moves, [&](MoveList& list) {
              self.rules.add_moves(list, cell_on(self, origin), to.cells,
                                   kind_to_become(self, becomes));
            });
          },
          py::arg("moves"), py::arg("origin"), py::arg("to"), promoted,
          "Adds a move from one cell to each of `to`.")
      .method(
          "add_steps",
          [](Self self, py::list moves, const Set& from, const py::object& ways, const Set& to,
             std::optional<int> becomes) {
            for (const Direction way : ways_of(ways))
              append(moves, [&](MoveList& list) {
                self.rules.add_steps(list, from.cells, way, to.cells,
                                     kind_to_become(self, becomes));
              });
          },
          py::arg("moves"), py::arg("cells"), py::arg("ways"), py::arg("to"), promoted,
          "Adds one step or leap from each of the cells, where it lands in `to`.")
      .method(
          "add_jumps",
          [](Self self, py::list moves, const Set& from, const py::object& ways, const Set& over) {
            for (const Direction way : ways_of(ways))
              append(moves, [&](MoveList& list) {
                self.rules.add_jumps(list, from.cells, {way}, over.cells);
              });
          },
          py::arg("moves"), py::arg("cells"), py::arg("ways"), py::arg("over"),
          "Adds jumps over a neighbour in `over`, to the empty cell behind it.")
      .method(
          "add_slides",
          [](Self self, py::list moves, const Set& from, const py::object& given, const Set& to) {
            Directions ways;
            for (const Direction way : ways_of(given)) ways.push_back(way);
            append(moves, [&](MoveList& list) {
              self.rules.add_slides(list, from.cells & self.rules.all(), ways, to.cells);
            });
          },
          py::arg("moves"), py::arg("cells"), py::arg("ways"), py::arg("to"),
          "Adds moves over empty cells that end in `to`.");
}

void bind_changes(NativeClass<Position>& type) {
  using Self = Position&;
  type.method(
          "place",
          [](Self self, int kind, int side, const Set& where) {
            self.rules.place(kind, side_numbered(side), where.cells);
          },
          py::arg("kind"), py::arg("side"), py::arg("cells"),
          "Puts pieces there, in place of any others.")
      .method(
          "clear", [](Self self, const Set& where) { self.rules.clear(where.cells); },
          py::arg("cells"), "Takes those pieces off the board.")
      .method(
          "set_in_hand",
          [](Self self, int side, int kind, int count) {
            self.rules.set_in_hand(side_numbered(side), kind, count);
          },
          py::arg("side"), py::arg("kind"), py::arg("count"),
          "Sets that number, within 0 and its most.")
      .method(
          "set_counter",
          [](Self self, int index, int value) { self.rules.set_counter(index, value); },
          py::arg("index"), py::arg("value"), "Sets that number, within 0 and its most.")
      .method(
          "apply",
          [](Self self, const BoardMoveObject& move) { self.rules.apply(move_of(self, move)); },
          py::arg("move"), "Changes the board as the move says, and no more.")
      .method(
          "end_turn",
          [](Self self, std::optional<int> side) {
            self.rules.end_turn(side ? side_numbered(*side) : self.rules.waiting());
          },
          py::arg("side") = py::none(), "Gives the turn to the opponent, or to that side.")
      .method(
          "go_on",
          [](Self self, std::optional<int> step) {
            self.rules.go_on(step.value_or(self.rules.turn_step() + 1));
          },
          py::arg("step") = py::none(), "Goes on to the turn's next step, or to that one.")
      .method(
          "copy", [](Self self) { return position_object(self.rules); },
          "Another position like this, for trying a move.")
      .method(
          "text", [](Self self) { return self.rules.text(); }, "The position as text.")
      .method(
          "notate",
          [](Self self, const BoardMoveObject& move) {
            return self.rules.Kit::notate(move_of(self, move));
          },
          py::arg("move"), "The move as people write it.")
      .property("_is_setting_up", [](Self self) { return self.is_setting_up; });
}

}  // namespace

void bind_kit_words(py::module_& module) {
  bind_cells(module);
  bind_board_moves(module);
  NativeClass<Position> type(module,
                             "The words of the board kit. `plyboard.BoardGame` derives from it.",
                             NativeClass<Position>::Subclassing::allowed);
  bind_contents(type);
  bind_geometry(type);
  bind_listing(type);
  bind_changes(type);
}

}  // namespace ply::python
