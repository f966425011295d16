#include "shannon.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "fen.hpp"
#include "notation.hpp"

namespace chess {

namespace {

constexpr std::size_t squares_on_board = 64;

std::string without_separators(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace_if(
      spaced, [](char c) { return std::string_view(",;()[]").find(c) != std::string_view::npos; },
      ' ');
  return spaced;
}

char letter_of_code(std::string_view number, Square square) {
  const std::int64_t code = *ply::parse_integer(number);
  if (code < -6 || code > 6) {
    throw ply::InputError(fmt::format("{} on {} is no piece: Shannon's code runs from -6 to 6",
                                      ply::quote(number), square_name(square)));
  }
  return "kqrbnp1PNBRQK"[code + 6];
}

/// `board` has a character for each square, from a8.
std::string rights_at_home(std::string_view board) {
  std::string rights;
  if (board[60] == 'K')
    rights += std::string(board[63] == 'R' ? "K" : "") + (board[56] == 'R' ? "Q" : "");
  if (board[4] == 'k')
    rights += std::string(board[7] == 'r' ? "k" : "") + (board[0] == 'r' ? "q" : "");
  return rights.empty() ? "-" : rights;
}

}  // namespace

std::string write_shannon_position(const Position& position) {
  std::string text;
  for (Square place = 0; place < 64; ++place) {
    const Square square = place ^ 56;
    const int code = position.type_on(square) == no_piece ? 0 : position.type_on(square) + 1;
    text += fmt::format("{}{}", place == 0 ? "" : ",",
                        position.side_on(square) == white ? code : -code);
  }
  const std::string fen = write_fen(position);
  return text + fen.substr(fen.find(' '));
}

std::optional<std::string> fen_of_shannon_position(std::string_view text) {
  const std::string spaced = without_separators(text);
  std::vector<std::string_view> fields = ply::words(spaced);
  const auto numbers = static_cast<std::size_t>(
      std::ranges::find_if(fields,
                           [](std::string_view field) { return !ply::parse_integer(field); }) -
      fields.begin());
  if (numbers < 2) return std::nullopt;
  // Shannon gave the mover as a 65th number.
  const std::int64_t mover =
      numbers == squares_on_board + 1 ? *ply::parse_integer(fields[squares_on_board]) : 0;
  if (mover == 1 || mover == -1) {
    fields[squares_on_board] = mover == 1 ? "w" : "b";
  } else if (numbers != squares_on_board) {
    throw ply::InputError(
        fmt::format("a position in Shannon's code has 64 numbers, and this has {}", numbers));
  }

  std::string board;
  for (Square place = 0; place < 64; ++place) board += letter_of_code(fields[place], place ^ 56);
  const std::string rights = rights_at_home(board);
  if (fields.size() == squares_on_board) fields.emplace_back("w");
  if (fields.size() == squares_on_board + 1) fields.emplace_back(rights);
  for (std::size_t rank_end = 56; rank_end > 0; rank_end -= 8) board.insert(rank_end, "/");
  return fmt::format("{} {}", board,
                     fmt::join(fields.begin() + squares_on_board, fields.end(), " "));
}

std::string write_shannon_move(const Position& position, Move move) {
  const std::string token = write_token(position, move);
  return fmt::format("{}{},{}{},{}", token[1] - '1', token[0] - 'a', token[3] - '1', token[2] - 'a',
                     is_promotion(move) ? promoted_to(move) + 1 : 0);
}

std::optional<std::string> squares_of_shannon_move(std::string_view text) {
  if (text.empty() || text.front() > '9' ||
      text.find_first_not_of("0123456789,() ") != std::string_view::npos)
    return std::nullopt;
  const std::string spaced = without_separators(text);
  const std::vector<std::string_view> numbers = ply::words(spaced);
  if (numbers.size() < 2 || numbers.size() > 3) return std::nullopt;
  std::string squares;
  for (const std::string_view number : std::span(numbers).first(2)) {
    const std::int64_t code = ply::parse_integer(number).value_or(99);
    if (code / 10 > 7 || code % 10 > 7) return std::nullopt;
    squares += square_name(square_at(static_cast<int>(code % 10), static_cast<int>(code / 10)));
  }
  const std::int64_t piece = numbers.size() == 3 ? ply::parse_integer(numbers[2]).value_or(9) : 0;
  if (piece > 6) return std::nullopt;
  return piece == 0 ? squares : squares + "pnbrqk"[piece - 1];
}

}  // namespace chess
