#include "board_view.hpp"

#include <fmt/format.h>
#include <plyboard/base/error.hpp>

#include "movegen.hpp"
#include "notation.hpp"
#include "position_text.hpp"

namespace backgammon {

namespace {

// The cells are White's points from off to the bar, then Black's off and bar.
constexpr int black_off_cell = bar + 1;
constexpr int black_bar_cell = bar + 2;

constexpr double bar_x = home_size;
constexpr double off_x = 2 * home_size + 1.5;
constexpr double bottom_y = 2 * ply::point_length;

int cell_of(Side side, int point) {
  if (side == white) return point;
  return point == off ? black_off_cell : point == bar ? black_bar_cell : opposite(point);
}

ply::Cell point_cell(int point) {
  const bool near = point <= 2 * home_size;
  const int column = near ? 2 * home_size - point : point - 2 * home_size - 1;
  return {.name = std::to_string(point),
          .x = column + (column < home_size ? 0.0 : 1.0),
          .y = near ? bottom_y : 0,
          .shape = near ? ply::Shape::point_up : ply::Shape::point_down,
          .shade = point % 2 == 0 ? ply::Shade::dark : ply::Shade::light};
}

// A side waits on the bar in the half where it enters, and bears off beside its home.
std::vector<ply::Cell> empty_cells() {
  constexpr ply::Shape tray = ply::Shape::tray;
  std::vector<ply::Cell> cells{{"white off", off_x, bottom_y, tray}};
  for (int point = 1; point < bar; ++point) cells.push_back(point_cell(point));
  cells.push_back({.name = "white bar", .x = bar_x, .y = 2, .shape = tray, .prison_of = white});
  cells.push_back({"black off", off_x, 0, tray});
  cells.push_back(
      {.name = "black bar", .x = bar_x, .y = bottom_y - 2, .shape = tray, .prison_of = black});
  return cells;
}

void place_chequers(ply::View& view, Side side, const Army& army) {
  for (int point = off; point <= bar; ++point) {
    if (army.on(point) == 0) continue;
    ply::Cell& cell = view.cells[cell_of(side, point)];
    cell.piece = {side, "chequer", side == white ? "W" : "B", "●"};
    cell.count = army.on(point);
  }
}

void add_labels(ply::View& view, const Position& position) {
  for (int point = 1; point < bar; ++point) {
    const ply::Cell& cell = view.cells[cell_of(position.mover, point)];
    const double y = cell.shape == ply::Shape::point_up ? bottom_y + 1 : -1;
    view.labels.push_back({std::to_string(point), cell.x, y});
  }
  view.labels.push_back({"bar", bar_x, bottom_y / 2});
  const Stakes& stakes = position.stakes;
  const bool is_under_cube = stakes.has_cube && !stakes.crawford && !stakes.owner;
  if (!is_under_cube) view.labels.push_back({"off", off_x, bottom_y / 2});
  view.labels.push_back(
      {fmt::format("{}'s numbers", side_name(position.mover)), off_x / 2, bottom_y + 2});
}

ply::View::Tally pips_of(Side side, const Army& army) {
  ply::View::Tally pips{"pips", side, static_cast<double>(army.pips())};
  pips.per_piece.resize(black_bar_cell + 1);
  for (int point = 1; point <= bar; ++point) pips.per_piece[cell_of(side, point)] = point;
  return pips;
}

// The cube lies beside its owner, and a double that is on offer in the middle of the board.
void add_cube(ply::View& view, const Position& position) {
  const Stakes& stakes = position.stakes;
  const bool is_offered = position.phase == Phase::doubled || position.phase == Phase::dropped;
  const double y = is_offered || !stakes.owner ? bottom_y / 2
                   : stakes.owner == white     ? bottom_y - 2
                                               : 2;
  view.labels.push_back({.text = std::to_string(stakes.cube * (is_offered ? 2 : 1)),
                         .x = is_offered ? bar_x / 2 : off_x,
                         .y = y,
                         .boxed = true});
}

void add_stakes(ply::View& view, const Position& position) {
  const Stakes& stakes = position.stakes;
  if (stakes.has_cube && !stakes.crawford) add_cube(view, position);
  if (position.phase == Phase::may_double)
    view.prompt = "Roll, or double to " + std::to_string(2 * stakes.cube);
  if (position.phase == Phase::doubled)
    view.prompt =
        fmt::format("{} doubles to {}: take or drop", side_name(position.mover), 2 * stakes.cube);
  if (!stakes.is_match()) return;
  for (const Side side : ply::both_sides)
    view.tallies.push_back({"score", side, static_cast<double>(stakes.score[side])});
  view.tallies.push_back({stakes.crawford ? "Crawford game, match to" : "match to", std::nullopt,
                          static_cast<double>(stakes.length)});
}

class PathFinder {
 public:
  PathFinder(const Position& position, Move play)
      : mover_(position.mover),
        goal_(after(position.board, play)),
        length_(static_cast<int>(steps_of(play).size())),
        // A double can only reorder its steps, but other dice can also swap theirs.
        starts_(position.dice.doubles() ? 0 : up_to(bar)) {
    for_each_step(play, [&](Step step) { starts_ |= bit(step.from); });
    walk(position.board, {position.dice});
  }

  const ply::Paths& paths() const { return paths_; }

 private:
  void walk(const Board& board, DiceLeft left) {
    if (left.used == length_ || board.own.has_finished()) {
      const bool known = std::ranges::find(paths_, cells_, &ply::Path::cells) != paths_.end();
      if (board == goal_ && !known)
        paths_.push_back({.cells = cells_, .in_pairs = true, .dice = dice_});
      return;
    }
    left.for_each([&](int die, DiceLeft rest) {
      for (Points from = sources(board.own, board.blocked(), die) & starts_; from != 0;) {
        const Step step = step_from(take_highest(from), die);
        Board next = board;
        next.make(step);
        cells_.push_back(cell_of(mover_, step.from));
        cells_.push_back(cell_of(mover_, step.to));
        dice_.push_back(die);
        walk(next, rest);
        dice_.pop_back();
        cells_.resize(cells_.size() - 2);
      }
    });
  }

  Side mover_;
  Board goal_;
  int length_;
  Points starts_;
  std::vector<int> cells_;
  std::vector<int> dice_;
  ply::Paths paths_;
};

}  // namespace

ply::View view_of(const Position& position) {
  ply::View view{.cells = empty_cells(), .turns_round = true};
  for (const Side side : ply::both_sides) {
    place_chequers(view, side, position.army(side));
    view.tallies.push_back(pips_of(side, position.army(side)));
  }
  add_labels(view, position);
  add_stakes(view, position);
  if (!position.dice.rolled()) return view;
  view.dice = {position.dice.high, position.dice.low};
  view.plays_per_die = position.dice.doubles() ? 2 : 1;
  return view;
}

Position position_of(const ply::View& view, Side mover) {
  const auto army_of = [&view](Side side) {
    Army army;
    for (int point = 1; point <= bar; ++point) {
      const ply::Cell& cell = view.cells[cell_of(side, point)];
      if (!cell.piece || cell.piece->owner != side) continue;
      if (cell.count > army.on(off))
        throw ply::InputError(fmt::format("{} has more than 15 chequers", side_name(side)));
      for (int placed = 0; placed < cell.count; ++placed) army.move(off, point);
    }
    return army;
  };
  Position position{.board = {army_of(mover), army_of(opponent(mover))}, .mover = mover};
  if (view.dice.size() == 2) position.dice = Roll{view.dice[0], view.dice[1]}.dice();
  if (gives_stakes(view.edited_from)) position.stakes = read_position(view.edited_from).stakes;
  if (position.is_to_roll()) position.begin_turn();
  return position;
}

ply::Paths paths_of(const Position& position, Move play) {
  return PathFinder(position, play).paths();
}

}  // namespace backgammon
