#include "fen.hpp"

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

namespace checkers {

namespace {

using ply::InputError;

[[noreturn]] void refuse_form() {
  throw InputError("write the mover, then each side's squares, such as 'B:W21,22,K30:B1,2'");
}

Side read_side(std::string_view field) {
  if (!field.starts_with('b') && !field.starts_with('w')) refuse_form();
  return field.front() == 'b' ? black : white;
}

int read_square(std::string_view text) {
  const auto number = ply::parse_integer(text);
  if (!number || *number < 1 || *number > 32) {
    throw InputError(fmt::format("{} is not a square: they run from 1 to 32", ply::quote(text)));
  }
  return static_cast<int>(*number);
}

// An item is a square or a range of them, with `k` in front for kings.
void read_item(Board& board, Side side, std::string_view item) {
  const bool king = item.starts_with('k');
  if (king) item.remove_prefix(1);
  const std::size_t dash = item.find('-', 1);
  const int first = read_square(item.substr(0, dash));
  const int last = dash == std::string_view::npos ? first : read_square(item.substr(dash + 1));
  if (last < first) throw InputError(fmt::format("the range {} runs backwards", ply::quote(item)));
  for (int number = first; number <= last; ++number) {
    if ((board.empty() & square(number)) == 0) {
      throw InputError(fmt::format("impossible position: square {} holds two pieces", number));
    }
    board.pieces[side] |= square(number);
    if (king) board.kings |= square(number);
  }
}

void check_pieces(const Board& board, ply::Warnings& warnings) {
  for (const Side side : ply::both_sides) {
    if (count(board.pieces[side]) > 12) {
      throw InputError(fmt::format("impossible position: {} has {} pieces", side_name(side),
                                   count(board.pieces[side])));
    }
    // Composed problems use this, so it is kept as written.
    if (const Bitboard stuck = board.pieces[side] & ~board.kings & row(side, 7); stuck != 0) {
      warnings.push_back(fmt::format("{}'s man on {} stands uncrowned on the far row",
                                     side_name(side), number_of(stuck)));
    }
  }
  if (board.pieces[opponent(board.mover)] == 0) {
    throw InputError(fmt::format("impossible position: {} has no pieces, but has just moved",
                                 side_name(opponent(board.mover))));
  }
}

}  // namespace

Board read_fen(std::string_view text, ply::Warnings& warnings) {
  std::string compact = ply::lower_case(text);
  std::erase_if(compact, [](char c) { return c == ' ' || c == '\t'; });
  if (compact.ends_with('.')) compact.pop_back();
  const std::vector<std::string_view> fields = ply::split(compact, ':');
  if (fields.size() != 3 || fields[0].size() != 1 || read_side(fields[1]) == read_side(fields[2]))
    refuse_form();

  const bool is_unknown = fields[0] == "?";
  if (is_unknown) warnings.emplace_back("the FEN does not say whose move it is: Black moves");
  Board board{.mover = is_unknown ? black : read_side(fields[0])};
  for (const std::string_view field : std::span(fields).subspan(1)) {
    for (const std::string_view item : ply::split(field.substr(1), ',')) {
      if (!item.empty()) read_item(board, read_side(field), item);
    }
  }
  check_pieces(board, warnings);
  return board;
}

std::string write_fen(const Board& board) {
  std::string text(side_name(board.mover).substr(0, 1));
  for (const Side side : {white, black}) {
    text += {':', side_name(side).front()};
    for (Bitboard rest = board.pieces[side]; rest != 0; rest &= rest - 1) {
      if (rest != board.pieces[side]) text += ',';
      if ((board.kings & lowest(rest)) != 0) text += 'K';
      text += std::to_string(number_of(rest));
    }
  }
  return text;
}

}  // namespace checkers
