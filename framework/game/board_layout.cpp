// The cells of a board of the kit: their names, and how they are drawn and clicked.

#include <plyboard/detail/board_layout.hpp>

#include <algorithm>
#include <cctype>
#include <cmath>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>
#include <plyboard/board/graph.hpp>

#include "base/setting.hpp"

namespace ply::detail {

namespace {

/// As on Go boards: near each corner, at the centre, and on large boards halfway along each side.
bool is_star_point(const BoardPlan& plan, int column, int row) {
  const int smaller = std::min(plan.columns, plan.rows);
  const int inset = smaller >= 13 ? 3 : 2;
  const auto is_near_edge = [&](int at, int size) {
    return smaller >= 7 && (at == inset || at == size - 1 - inset);
  };
  const auto is_middle = [](int at, int size) { return 2 * at == size - 1; };
  const int near_edge = int{is_near_edge(column, plan.columns)} + int{is_near_edge(row, plan.rows)};
  const int middle = int{is_middle(column, plan.columns)} + int{is_middle(row, plan.rows)};
  return near_edge == 2 || middle == 2 || (smaller >= 17 && near_edge + middle == 2);
}

Piece piece_of(const PieceKind& kind, Side side) {
  if (kind.name.empty() || kind.letters.empty() || kind.letters.size() > 2 ||
      !std::ranges::all_of(kind.letters, [](unsigned char c) { return std::isalpha(c) != 0; }))
    throw InputError("each kind of piece needs a name, and one or two letters");
  const char letter = side == Side::first ? kind.letters.front() : kind.letters.back();
  const bool case_tells_side =
      !kind.is_neutral() && std::tolower(kind.letters.front()) == std::tolower(kind.letters.back());
  return {kind.is_neutral() ? std::nullopt : std::optional(side), std::string(kind.name),
          std::string(1, case_tells_side ? letter : static_cast<char>(std::toupper(letter))),
          std::string(kind.glyph)};
}

/// Where a point of a Graph stands, in cells to the right of and above a1.
std::pair<double, double> place_of_point(std::string_view lines, std::string_view name) {
  for (const std::string_view word : words(lines)) {
    if (!word.starts_with(std::string(name) + '@')) continue;
    const std::vector<std::string_view> both = split(word.substr(name.size() + 1), ',');
    const std::optional<double> x = parse_number(both.front());
    const std::optional<double> y = parse_number(both.back());
    if (both.size() == 2 && x && y) return {*x, *y};
  }
  const std::optional<std::int64_t> row =
      parse_integer(name.substr(std::min<std::size_t>(name.size(), 1)));
  if (!row || name.front() < 'a' || name.front() > 'z') {
    throw InputError(fmt::format(
        "the point {} needs a name such as b2, or a place such as {}@1.5,3", quote(name), name));
  }
  return {name.front() - 'a', *row - 1};
}

}  // namespace

void throw_undeclared(const char* what, int index) {
  throw std::out_of_range(fmt::format(
      "the game uses {} {}, which its Equipment does not declare; they count from 0", what, index));
}

BoardLayout::BoardLayout(const BoardPlan& plan, const Equipment& equipment)
    : equipment_(equipment) {
  for (const PieceKind& kind : equipment.pieces)
    pieces_.push_back({piece_of(kind, Side::first), piece_of(kind, Side::second)});
  plan.graph.empty() ? lay_out_lattice(plan) : lay_out_graph(plan.graph);
  blank_.turns_round = equipment.facing == Facing::opposite;
  blank_.background = equipment.background;
  order_rows();
  add_trays();
  number_features();
}

void BoardLayout::add_cell(int cell, Place place, Cell drawn) {
  index_of_[cell] = static_cast<int>(blank_.cells.size());
  cell_at_.push_back(cell);
  places_.push_back(place);
  blank_.cells.push_back(std::move(drawn));
}

void BoardLayout::lay_out_lattice(const BoardPlan& plan) {
  if (std::ssize(equipment_.column_letters) < plan.columns)
    throw InputError("the board has more columns than column_letters");
  const bool from_top = equipment_.numbered_from_top;
  const std::vector<std::string_view> outline = split(equipment_.outline, '/');
  const auto letter = [this](int column) {
    return std::string(1, equipment_.column_letters[column]);
  };
  const auto indent = [&plan](int row) { return plan.shape == Shape::hexagon ? row / 2.0 : 0; };
  index_of_.assign(static_cast<std::size_t>(plan.stride) * plan.rows, -1);
  for (int row = 0; row < plan.rows; ++row) {
    const double y = from_top ? row : plan.rows - 1 - row;
    blank_.labels.push_back({std::to_string(row + 1), indent(row) - 1, y});
    for (int column = 0; column < plan.columns; ++column) {
      if (!equipment_.outline.empty() &&
          outline[from_top ? row : outline.size() - 1 - row][column] == '#')
        continue;
      const Shade shade = (row + column) % 2 == 0 ? Shade::dark : Shade::light;
      add_cell(row * plan.stride + column, {static_cast<double>(column), static_cast<double>(row)},
               {.name = letter(column) + std::to_string(row + 1),
                .x = column + indent(row),
                .y = y,
                .shape = plan.shape,
                .shade = equipment_.checkered ? shade : Shade::plain,
                .starred = plan.shape == Shape::intersection && equipment_.outline.empty() &&
                           is_star_point(plan, column, row)});
    }
  }
  for (int column = 0; column < plan.columns; ++column) {
    blank_.labels.push_back(
        {letter(column), column + indent(-1), from_top ? -1.0 : static_cast<double>(plan.rows)});
  }
  if (plan.shape == Shape::intersection) draw_lines(plan);
}

// One line for each unbroken run of points.
void BoardLayout::draw_lines(const BoardPlan& plan) {
  const auto index_at = [&](int column, int row) {
    const bool inside = column >= 0 && column < plan.columns && row >= 0 && row < plan.rows;
    return inside ? index_of_[row * plan.stride + column] : -1;
  };
  for (const int cell : cell_at_) {
    for (const auto& [across, up] : {std::pair(1, 0), std::pair(0, 1)}) {
      int column = cell % plan.stride;
      int row = cell / plan.stride;
      if (index_at(column - across, row - up) >= 0) continue;
      while (index_at(column + across, row + up) >= 0) column += across, row += up;
      if (index_at(column, row) != index_of_[cell])
        blank_.lines.push_back({index_of_[cell], index_at(column, row)});
    }
  }
}

void BoardLayout::lay_out_graph(std::string_view lines) {
  const GraphNames names(lines);
  index_of_.resize(names.points.size());
  for (const std::string_view name : names.points) {
    const auto [x, y] = place_of_point(lines, name);
    add_cell(names.number_of(name), {x, y},
             {.name = std::string(name), .x = x, .shape = Shape::intersection});
  }
  const double top = std::ranges::max(places_, {}, &Place::row).row;
  const bool is_on_grid = lines.find('@') == std::string_view::npos;
  for (std::size_t index = 0; index < places_.size(); ++index) {
    Cell& cell = blank_.cells[index];
    cell.y = top - places_[index].row;
    cell.starred = true;
    cell.captioned = !is_on_grid;
    for (const Label& label :
         {Label{cell.name.substr(0, 1), cell.x, top + 1}, Label{cell.name.substr(1), -1, cell.y}}) {
      if (is_on_grid && std::ranges::count(blank_.labels, label.text, &Label::text) == 0)
        blank_.labels.push_back(label);
    }
  }
  int last_line = -1;
  int last = 0;
  for_each_graph_point(lines, [&](int line, std::string_view name) {
    if (std::exchange(last_line, line) == line)
      blank_.lines.push_back({last, names.number_of(name)});
    last = names.number_of(name);
  });
}

// With one kind in hand, a click on a cell says enough. With more, a drop starts at a tray.
void BoardLayout::add_trays() {
  trays_.assign(equipment_.pieces.size(), {-1, -1});
  const auto is_held = [](const PieceKind& kind) { return kind.most_in_hand > 0; };
  if (std::ranges::count_if(equipment_.pieces, is_held) < 2) return;
  const double bottom = std::ranges::max(blank_.cells, {}, &Cell::y).y;
  double x = 0;
  for (int kind = 0; kind < equipment_.pieces.size(); ++kind) {
    if (!is_held(equipment_.pieces[kind])) continue;
    for (const Side side : both_sides) {
      trays_[kind][side] = static_cast<int>(blank_.cells.size());
      blank_.cells.push_back({.name = pieces_[kind][side].letters + '@',
                              .x = x,
                              .y = side == Side::first ? bottom + 2 : -2,
                              .shape = Shape::tray});
    }
    ++x;
  }
}

void BoardLayout::show_hand(View& view, Side side, int kind, int count) const {
  if (equipment_.pieces[kind].most_in_hand == 0) return;
  if (trays_[kind][side] < 0)
    return view.tallies.push_back({"in hand", side, static_cast<double>(count)});
  if (count == 0) return;
  view.cells[trays_[kind][side]].piece = pieces_[kind][side];
  view.cells[trays_[kind][side]].count = count;
}

std::vector<int> BoardLayout::cells_named(std::string_view names) const {
  std::vector<int> found;
  for (const std::string_view name : words(names)) {
    const auto cell = std::ranges::find(
        cell_at_, name, [this](int each) -> std::string_view { return name_of(each); });
    if (cell == cell_at_.end()) throw std::invalid_argument("the board has no cell " + quote(name));
    found.push_back(*cell);
  }
  return found;
}

Paths BoardLayout::paths(BoardMove move, Side mover) const {
  using Action = BoardMove::Action;
  if (move.action == Action::pass) return {Path{}};
  if (move.action == Action::named)
    return {{.label = std::string(equipment_.named_moves[move.to])}};
  Path path{.cells = {index_of_[move.to]}};
  if (move.action == Action::move) {
    path.cells.insert(path.cells.begin(), index_of_[move.from]);
    if (move.kind != BoardMove::same_kind) path.label = equipment_.pieces[move.kind].name;
  } else if (move.action == Action::place && trays_[move.kind][mover] >= 0) {
    path.cells.insert(path.cells.begin(), trays_[move.kind][mover]);
  } else if (move.action == Action::place && move.kind != 0) {
    path.label = equipment_.pieces[move.kind].name;
  }
  return {path};
}

const BoardLayout& BoardLayouts::make(const BoardPlan& plan, const Equipment& equipment) {
  const std::scoped_lock lock(mutex_);
  std::atomic<const BoardLayout*>& slot = by_size_[plan.columns * sizes + plan.rows];
  if (slot == nullptr)
    slot = kept_.emplace_back(std::make_unique<BoardLayout>(plan, equipment)).get();
  return *slot;
}

}  // namespace ply::detail
