#include "game/sgf_board.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

namespace ply::sgf {

Points::Points(const SgfGame& game, const View& view)
    : game_(game), names_(view.cells.size()), points_(view.cells.size()) {
  std::map<double, std::map<double, int>> by_place;
  for (int cell = 0; cell < std::ssize(view.cells); ++cell)
    by_place[view.cells[cell].y][view.cells[cell].x] = cell;
  for (const auto& [y, cells] : by_place) {
    rows_.emplace_back();
    for (const auto& [x, cell] : cells) {
      const Place place{static_cast<int>(rows_.back().size()), static_cast<int>(rows_.size()) - 1};
      rows_.back().push_back(cell);
      names_[cell] = view.cells[cell].name;
      by_name_.emplace(lower_case(names_[cell]), place);
      points_[cell] = game.points == SgfGame::Points::cell_names
                          ? names_[cell]
                          : std::string{static_cast<char>('a' + place.column),
                                        static_cast<char>('a' + place.row)};
    }
  }
}

// Capitals stand for boards wider than 26, so on ours they can only mean the small letters.
Points::Place Points::place_of(std::string_view point) const {
  const std::string text = lower_case(trim(point));
  const auto named = by_name_.find(text);
  if (game_.points == SgfGame::Points::cell_names && named != by_name_.end()) return named->second;
  if (text.size() == 2) {
    const Place place{text[0] - 'a', text[1] - 'a'};
    if (place.row >= 0 && place.row < std::ssize(rows_) && place.column >= 0 &&
        place.column < std::ssize(rows_[place.row]))
      return place;
  }
  throw InputError(fmt::format("{} is no point of this board, which has {} to {}", quote(point),
                               points_[rows_.front().front()], points_[rows_.back().back()]));
}

std::vector<int> Points::cells_in(std::string_view points) const {
  if (trim(points).empty()) return {};
  const std::size_t colon = points.find(':');
  const Place one = place_of(points.substr(0, colon));
  const Place other = colon == std::string_view::npos ? one : place_of(points.substr(colon + 1));
  const auto [top, bottom] = std::minmax(one.row, other.row);
  const auto [left, right] = std::minmax(one.column, other.column);
  std::vector<int> cells;
  for (int row = top; row <= bottom; ++row) {
    for (int column = left; column <= right; ++column) cells.push_back(rows_[row].at(column));
  }
  return cells;
}

std::string Points::move_in(std::string_view value) const {
  const std::string text = lower_case(value);
  constexpr std::size_t widest_without_tt = 19;
  for (const auto& [move, spelling] : game_.named_moves) {
    if (text == spelling && (text != "tt" || rows_.size() <= widest_without_tt)) return move;
  }
  const Place place = place_of(value);
  return names_[rows_[place.row][place.column]];
}

std::optional<std::string> Points::value_of(std::string_view move) const {
  const std::string text = lower_case(move);
  for (const auto& [name, spelling] : game_.named_moves) {
    if (text == name) return spelling;
  }
  const auto named = by_name_.find(text);
  if (named == by_name_.end()) return std::nullopt;
  return points_[rows_[named->second.row][named->second.column]];
}

bool Board::play(std::string_view move) {
  const std::vector<Move> matches = state_->read_move(move).matches;
  if (matches.size() == 1) state_->push(matches.front());
  return matches.size() == 1;
}

void Board::set_up(std::string_view position) {
  Warnings ignored;
  state_ = state_->game().parse(position, state_->options(), ignored);
}

Stones Board::stones() const {
  Stones all;
  for (const Cell& cell : state_->view().cells)
    all.push_back(cell.piece ? cell.piece->owner : std::nullopt);
  return all;
}

Stones Board::earlier_stones() const {
  if (state_->history().empty()) return {};
  const Move last = state_->history().back();
  state_->pop();
  Stones earlier = stones();
  state_->push(last);
  return earlier;
}

std::string Board::position_of(const Stones& stones, Side mover) const {
  View view = state_->view();
  for (std::size_t cell = 0; cell < stones.size(); ++cell) {
    view.cells[cell].piece.reset();
    if (stones[cell]) view.cells[cell].piece = Piece{stones[cell], game_.piece};
  }
  const std::optional<std::string> text = state_->game().text_of(view, mover);
  if (!text) throw InputError("this game cannot be set up from SGF, as it has no text_of()");
  return *text;
}

void Board::go_back(const Mark& mark) {
  state_ = mark.state;
  is_lost_ = mark.is_lost;
  while (state_->history().size() > mark.plies) state_->pop();
}

}  // namespace ply::sgf
