#include "terminal/screen.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/phrases.hpp"
#include "base/unicode.hpp"
#include "game/setup.hpp"
#include "search/shown_score.hpp"

namespace ply::terminal {

namespace {

// A roll may decide who moves, and then it is not the roll of the side that threw it.
std::string describe_roll(const State& before, Move roll) {
  const PerSide<SideInfo>& sides = before.game().info().sides;
  const std::unique_ptr<State> after = before.clone();
  after->push(roll);
  if (after->to_move() == before.to_move()) {
    return fmt::format("{} rolls {}", sides[before.to_move()].name, before.notate(roll));
  }
  return fmt::format("The roll is {}, so {} moves", before.notate(roll),
                     sides[after->to_move()].name);
}

// Only one piece's way over empty cells is a route: a path that picks up more pieces is not.
std::string describe_route(const View& view, const BoardStyle& style) {
  const std::vector<int>& cells = style.marked;
  const auto is_taken = [&](int cell) { return view.cells.at(cell).piece.has_value(); };
  if (cells.size() <= 2 || std::any_of(cells.begin() + 1, cells.end() - 1, is_taken) ||
      std::ranges::adjacent_find(cells) != cells.end()) {
    return "";
  }
  std::vector<std::string> names;
  names.reserve(cells.size());
  for (const int cell : cells) names.push_back(view.cells.at(cell).name);
  return fmt::format(" ({})", fmt::join(names, style.colour ? " → " : " -> "));
}

}  // namespace

std::string describe_search(const State& state, const SearchReport& report, std::size_t plies) {
  const Line& best = report.lines.front();
  const MoveSpan shown = MoveSpan(best.moves).first(std::min(plies, best.moves.size()));
  const std::vector<std::string> moves = notate_line(state, shown);
  const bool spaced = std::ranges::any_of(
      moves, [](const std::string& move) { return move.find(' ') != std::string::npos; });
  return fmt::format("depth {}  score {}  line {}", report.depth,
                     shown_score(best.score, state.game().info()),
                     fmt::join(moves, spaced ? ", " : " "));
}

void Screen::flip() {
  style_.flipped = !style_.flipped;
  draw();
}

void Screen::show_steps(const PartialTurn& turn) {
  mid_turn_ = turn.is_begun() ? std::optional(turn.position().view()) : std::nullopt;
  style_.marked = turn.is_begun() ? turn.cells() : cells_of_last_move(*state_);
  draw();
}

void Screen::game_opened(const State& state, const PerSide<Seat>& seats) {
  const GameInfo& game = state.game().info();
  state_ = &state;
  names_ = {seats.first.name, seats.second.name};
  is_person_ = {seats.first.person, seats.second.person};
  style_.flipped = seats.second.person && !seats.first.person && state.view().turns_round;
  style_.marked = cells_of_last_move(state);
  out_.print(fmt::format("{}: {} ({}) against {} ({})\n", game.name, names_.first,
                         game.sides.first.name, names_.second, game.sides.second.name));
  if (!seats.first.person && !seats.second.person) return;
  if (!game.how_to_move.empty()) out_.print(game.how_to_move + '\n');
  out_.print(
      "Commands: help, moves, undo, redo, hint, draw, resign, save, quit, and more in help.\n");
}

void Screen::board_changed(const State& state, const Clocks& clocks) {
  clocks_ = clocks;
  mid_turn_.reset();
  const OpeningName* opening = openings_.opening_of(state);
  if (opening != nullptr && (opening_ == nullptr || *opening != *opening_))
    out_.print("Opening: " + opening->text() + '\n');
  opening_ = opening;
  // The board comes once a turn, with the dice on it.
  if (!state.chance_to_move() || state.outcome()) draw();
}

void Screen::thinking(const State& state, const SearchReport& report) {
  constexpr std::size_t plies_shown = 8;
  last_line_ = describe_search(state, report, plies_shown);
  last_line_start_ = report.best_move();
  out_.show_status("Thinking: " + last_line_);
}

void Screen::move_played(const State& before, const PlayedMove& played) {
  // What becomes of a match between its games has a remark of its own.
  if (before.outcome() || Resignation::conceded_by(before, played.move))
    return style_.marked.clear();
  if (played.by_chance) return out_.print(describe_roll(before, played.move) + '\n');
  style_.marked = cells_of(before, played.move);
  const bool is_in_steps = before.ability<ability::Steps>() != nullptr;
  std::string text = fmt::format("{} plays {}{}", before.game().info().sides[before.to_move()].name,
                                 before.notate(played.move),
                                 is_in_steps ? "" : describe_route(before.view(), style_));
  if (played.move != last_line_start_) last_line_.clear();
  if (played.assessment && played.assessment->from_book) last_line_ = "book";
  if (!last_line_.empty()) text += fmt::format("  ({})", std::exchange(last_line_, {}));
  out_.print(text + '\n');
}

void Screen::taken_back(const State& after, int plies) {
  style_.marked = cells_of_last_move(after);
  out_.print(fmt::format("Took back {}.\n", counted(plies, "move")));
}

void Screen::redone(const State& after, int plies) {
  style_.marked = cells_of_last_move(after);
  out_.print(fmt::format("Played {} again.\n", counted(plies, "move")));
}

void Screen::remark(std::string_view text) { out_.print(std::string(text) + '\n'); }

void Screen::game_ended(const State& state, const GameResult& result) {
  out_.print(
      fmt::format("{} ({})\n", printable(result.sentence(state.game().info())), result.marker()));
}

void Screen::draw() {
  const Side near = style_.flipped ? Side::second : Side::first;
  const View view = mid_turn_ ? *mid_turn_ : state_->view();
  const bool asks = !view.prompt.empty() && is_person_[state_->to_move()] && !state_->outcome();
  out_.print('\n' + name_plate(opponent(near)) + draw_board(view, state_->game().info(), style_) +
             name_plate(near) + '\n' + (asks ? printable(view.prompt) + '\n' : ""));
}

std::string Screen::name_plate(Side side) const {
  const bool to_move = state_->to_move() == side && !state_->outcome();
  std::string text = fmt::format("{}: {}", state_->game().info().sides[side].name, names_[side]);
  if (clocks_[side]) text += "  " + clock_face(clocks_[side]->reading().remaining);
  if (!style_.colour) return (to_move ? "  * " : "    ") + text + '\n';
  return to_move ? "  ▸ \x1b[1m" + text + "\x1b[0m\n" : "    " + text + '\n';
}

}  // namespace ply::terminal
