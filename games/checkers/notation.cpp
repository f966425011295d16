#include "notation.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "fen.hpp"
#include "movegen.hpp"

namespace checkers {

namespace {

/// Empty unless the text is two or more squares.
Route read_route(std::string_view text) {
  std::string spaced(text.substr(0, text.find_last_not_of("!?*+#") + 1));
  std::ranges::replace_if(
      spaced, [](char c) { return c == '-' || c == 'x' || c == 'X' || c == ':'; }, ' ');
  Route route;
  for (const std::string_view word : ply::words(spaced)) {
    const auto number = ply::parse_integer(word);
    if (!number || *number < 1 || *number > 32) return {};
    route.push_back(static_cast<int>(*number));
  }
  return route.size() < 2 ? Route{} : route;
}

bool passes_through(const Route& route, const Route& typed) {
  auto next = typed.begin();
  for (const int number : route) {
    if (next != typed.end() && *next == number) ++next;
  }
  return next == typed.end();
}

std::string why_not(const Board& board, const Route& typed, ply::MoveSpan legal) {
  const Bitboard from = square(typed.front());
  if ((board.pieces[board.mover] & from) == 0) {
    return fmt::format("{} has no piece on {}", side_name(board.mover), typed.front());
  }
  if (board.jumpers(board.mover) != 0) {
    const bool stops_short = std::ranges::any_of(legal, [&](Move move) {
      return origin(move) == from && passes_through(routes(board, move).front(), typed);
    });
    return stops_short ? "a jump must go on for as long as it can"
                       : "a jump is open, and must be taken";
  }
  if ((board.empty() & square(typed.back())) == 0)
    return fmt::format("square {} is occupied", typed.back());
  if ((board.kings & from) == 0 && !is_forward(board.mover, typed.back() - typed.front())) {
    return "only a king may move backwards";
  }
  return fmt::format("{} is not one diagonal step from {}", typed.back(), typed.front());
}

}  // namespace

std::string write_move(const Board& board, Move move) {
  if (captured(move) == 0)
    return fmt::format("{}-{}", number_of(origin(move)), number_of(destination(move)));
  const std::vector<Route> all = routes(board, move);
  std::string text;
  for (const int number : all.front()) text += fmt::format("{}{}", text.empty() ? "" : "x", number);
  return text;
}

ply::MoveReading read_move(const Board& board, std::string_view text, ply::MoveSpan legal) {
  const Route typed = read_route(text);
  if (typed.empty()) return {.why = "write squares from 1 to 32, like 11-15 or 9x18x27"};
  ply::MoveReading reading;
  for (const Move move : legal) {
    if (origin(move) != square(typed.front())) continue;
    reading.near.push_back(move);
    if (destination(move) != square(typed.back())) continue;
    const std::vector<Route> all = routes(board, move);
    if (std::ranges::find(all, typed) != all.end()) return {{move}};
    if (std::ranges::any_of(all,
                            [&](const Route& route) { return passes_through(route, typed); })) {
      reading.matches.push_back(move);
    }
  }
  if (reading.matches.empty()) reading.why = why_not(board, typed, legal);
  if (reading.near.empty() && board.jumpers(board.mover) != 0)
    reading.near.assign(legal.begin(), legal.end());
  return reading;
}

}  // namespace checkers
