#include "notation.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "movegen.hpp"

namespace draughts {

namespace {

using ply::InputError;

/// Removes a square, by number or by name, from the front of lower-case text. 0 if none is there.
int take_square(const Variant& board, std::string_view& text) {
  const int column = !text.empty() && text.front() >= 'a' && text.front() < 'a' + board.size
                         ? text.front() - 'a'
                         : -1;
  const std::string_view rest = text.substr(column >= 0 ? 1 : 0);
  const std::string_view digits =
      rest.substr(0, std::min<std::size_t>(rest.find_first_not_of("0123456789"), 2));
  const auto number = static_cast<int>(ply::parse_integer(digits).value_or(0));
  const int row = board.size - number;
  if (number < 1 || (column < 0 ? number > board.squares() : row < 0 || (row + column) % 2 == 0))
    return 0;
  text = rest.substr(digits.size());
  return column < 0 ? number : board.number_at(column, row);
}

/// Empty unless the text is two or more squares.
Route typed_route(const Variant& board, std::string_view written) {
  const std::string lower =
      ply::lower_case(written.substr(0, written.find_last_not_of("!?*+#") + 1));
  Route route;
  for (std::string_view rest = lower; !rest.empty();) {
    if (route.emplace_back(take_square(board, rest)) == 0) return {};
    rest.remove_prefix(std::min(rest.find_first_not_of("-x: "), rest.size()));
  }
  return route.size() > 1 ? route : Route{};
}

bool has_stops(const Route& route, const Route& stops) {
  std::size_t passed = 0;
  for (const int number : route) passed += passed < stops.size() && stops[passed] == number ? 1 : 0;
  return passed == stops.size();
}

// Programs name what a capture takes after its ends, where people name the squares on its way.
bool lists_victims(const Variant& board, const Route& typed, Move move) {
  Squares listed = 0;
  for (const int number : std::span(typed).subspan(2)) listed |= board.square(number);
  return listed != 0 && listed == taken_by(move) && destination(move) == board.square(typed[1]);
}

/// Russian books leave out the first square's row: `cd4`, `d:f6`.
std::vector<Move> short_moves(const Variant& board, std::string_view written, ply::MoveSpan legal) {
  std::vector<Move> fitting;
  if (board.size != 8 || written.empty()) return fitting;
  const int column = written.front() - 'a';
  std::string_view rest = written.substr(0, written.find_last_not_of("!?") + 1);
  rest.remove_prefix(std::min(rest.find_first_not_of(":x", 1), rest.size()));
  const int to = rest.size() == 2 && rest.front() >= 'a' ? take_square(board, rest) : 0;
  std::ranges::copy_if(legal, std::back_inserter(fitting), [&](Move move) {
    return board.number_of(destination(move)) == to &&
           board.column_of(board.number_of(origin(move))) == column;
  });
  return fitting;
}

std::string why_not(const Position& position, const Route& typed) {
  const Variant& board = *position.variant;
  if ((position.pieces[position.mover] & board.square(typed.front())) == 0)
    return fmt::format("{} has no piece on {}", side_name(position.mover),
                       square_name(board, typed.front()));
  if (!must_capture(position)) return "the piece cannot go there";
  return board.name == Variant::russian ? "a capture is open, and must be made to its end"
                                        : "the capture that takes the most pieces must be made";
}

[[noreturn]] void refuse_fen(const Variant& board) {
  throw InputError(fmt::format("write the mover, then each side's squares, such as '{}'",
                               board.size == 10 ? "W:W31-35,K46:B1,2" : "W:Wc3,Ka1:Bb8,d8"));
}

// A square or a range of them, with `k` in front for kings.
void read_pieces(Position& position, Side side, std::string_view item) {
  const Variant& board = *position.variant;
  const bool are_kings = item.starts_with('k');
  std::string_view rest = item.substr(are_kings ? 1 : 0);
  const int first = take_square(board, rest);
  int last = first;
  if (rest.starts_with('-')) last = take_square(board, rest = rest.substr(1));
  if (first == 0 || last < first || !rest.empty())
    throw InputError(fmt::format("{} is no dark square of a board of {} by {}, nor a range of them",
                                 ply::quote(item), board.size, board.size));
  for (int number = first; number <= last; ++number) {
    const Squares square = board.square(number);
    if ((position.occupied() & square) != 0)
      throw InputError(
          fmt::format("impossible position: {} holds two pieces", square_name(board, number)));
    position.pieces[side] |= square;
    // Some programs leave out the K where it goes without saying.
    if (are_kings || (square & board.crowning[side]) != 0) position.kings |= square;
  }
}

void check_counts(const Position& position) {
  for (const Side side : ply::both_sides) {
    if (const int count = std::popcount(position.pieces[side]);
        count > position.variant->men_each() || (count == 0 && side != position.mover))
      throw InputError(
          fmt::format("impossible position: {} has {} pieces", side_name(side), count));
  }
}

}  // namespace

std::string square_name(const Variant& board, int number) {
  if (board.size == 10) return std::to_string(number);
  return fmt::format("{:c}{}", 'a' + board.column_of(number), board.size - board.row_of(number));
}

std::string write_move(const Position& position, Move move) {
  const Variant& board = *position.variant;
  Route stops{board.number_of(origin(move)), board.number_of(destination(move))};
  ply::MoveList captures;
  if (std::popcount(taken_by(move)) > 1) generate_captures(position, captures);
  const auto has_same_ends = [move](Move other) {
    return origin(other) == origin(move) && destination(other) == destination(move);
  };
  if (std::ranges::count_if(captures, has_same_ends) > 1) stops = routes(position, move).front();
  std::vector<std::string> names(stops.size());
  std::ranges::transform(stops, names.begin(),
                         [&](int number) { return square_name(board, number); });
  return fmt::format("{}", fmt::join(names, taken_by(move) != 0 ? "x" : "-"));
}

ply::MoveReading read_move(const Position& position, std::string_view text, ply::MoveSpan legal) {
  const Variant& board = *position.variant;
  const Route typed = typed_route(board, text);
  if (typed.empty())
    return {.matches = short_moves(board, text, legal),
            .why = board.size == 10 ? "write squares from 1 to 50, like 32-28 or 28x19"
                                    : "write dark squares, like c3-d4 or c3xe5"};
  ply::MoveReading reading;
  for (const Move move : legal) {
    if (origin(move) != board.square(typed.front())) continue;
    reading.near.push_back(move);
    const std::vector<Route> all = destination(move) == board.square(typed.back())
                                       ? routes(position, move)
                                       : std::vector<Route>{};
    if (std::ranges::count(all, typed) > 0) return {{move}};
    if (lists_victims(board, typed, move) ||
        std::ranges::any_of(all, [&](const Route& route) { return has_stops(route, typed); }))
      reading.matches.push_back(move);
  }
  if (reading.matches.empty()) reading.why = why_not(position, typed);
  if (must_capture(position)) reading.near.assign(legal.begin(), legal.end());
  return reading;
}

std::string write_fen(const Position& position) {
  const Variant& board = *position.variant;
  ply::PerSide<std::vector<std::string>> items;
  for (const Side side : ply::both_sides) {
    for (Squares left = position.pieces[side]; left != 0; left &= left - 1)
      items[side].push_back(((first_of(left) & position.kings) != 0 ? "K" : "") +
                            square_name(board, board.number_of(left)));
  }
  return fmt::format("{}:W{}:B{}", side_name(position.mover).front(), fmt::join(items.first, ","),
                     fmt::join(items.second, ","));
}

Position read_fen(const Variant& board, std::string_view text, ply::Warnings& warnings) {
  std::string compact = ply::lower_case(text);
  std::erase_if(compact, [](char c) { return c == ' ' || c == '\t' || c == '.'; });
  const std::vector<std::string_view> fields = ply::split(compact, ':');
  if (fields.size() < 3 || (fields[0] != "w" && fields[0] != "b")) refuse_fen(board);
  Position position{.variant = &board, .mover = fields[0] == "w" ? white : black};
  for (const std::string_view field : std::span(fields).subspan(1)) {
    // Lidraughts adds the plies of kings' moves as `H`, and the move's number as `F`.
    const std::optional<std::int64_t> count =
        field.empty() ? std::nullopt : ply::parse_integer(field.substr(1));
    if (field.starts_with('h') && count > 0)
      warnings.push_back(
          fmt::format("the count of kings' moves starts from 0, not from {}", *count));
    if ((field.starts_with('h') || field.starts_with('f')) && count) continue;
    if (!field.starts_with('w') && !field.starts_with('b')) refuse_fen(board);
    for (const std::string_view item : ply::split(field.substr(1), ',')) {
      if (!item.empty()) read_pieces(position, field.front() == 'w' ? white : black, item);
    }
  }
  check_counts(position);
  return position;
}

}  // namespace draughts
