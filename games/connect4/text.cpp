#include "text.hpp"

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "validity.hpp"

namespace connect4 {

namespace {

constexpr ply::PerSide<char> marks{'x', 'o'};

Position read_columns(std::string_view digits, const Geometry& geometry) {
  Position position(geometry);
  for (std::size_t played = 0; played < digits.size(); ++played) {
    const int number = digits[played] - '0';
    const std::string why = position.won() ? "the game is over" : why_unplayable(position, number);
    if (!why.empty())
      throw ply::InputError(fmt::format("move {} cannot be played: {}", played + 1, why));
    position.drop(number - 1);
  }
  return position;
}

void check_size(const std::vector<std::string_view>& rows, const Geometry& geometry) {
  for (const std::string_view row : rows) {
    if (row.size() != rows.front().size()) throw ply::InputError("the rows differ in length");
  }
  if (std::ssize(rows) != geometry.height || std::ssize(rows.front()) != geometry.width) {
    throw ply::InputError(
        fmt::format("the position is {} wide and {} high, but the options width and height are {} "
                    "and {}",
                    rows.front().size(), rows.size(), geometry.width, geometry.height));
  }
}

ply::PerSide<Cells> read_discs(std::string_view text, const Geometry& geometry) {
  if (text.find_first_not_of("xo./") != std::string_view::npos)
    throw ply::InputError("a cell is written 'x', 'o' or '.'");
  const std::vector<std::string_view> rows = ply::split(text, '/');
  check_size(rows, geometry);
  ply::PerSide<Cells> discs;
  for (int row = 0; row < geometry.height; ++row) {
    for (int column = 0; column < geometry.width; ++column) {
      for (const ply::Side side : ply::both_sides) {
        if (rows[geometry.height - 1 - row][column] == marks[side])
          discs[side] |= geometry.cell(column, row);
      }
    }
  }
  return discs;
}

}  // namespace

Position read_position(std::string_view text, const Geometry& geometry) {
  const std::string plain = ply::lower_case(text);
  const std::vector<std::string_view> fields = ply::words(plain);
  if (fields.size() == 1 && fields[0].find_first_not_of("0123456789") == std::string_view::npos)
    return read_columns(fields[0], geometry);
  if (fields.size() != 2 || (fields[1] != "x" && fields[1] != "o")) {
    throw ply::InputError(
        fmt::format("write the columns played, such as 4433, or the rows and the mover: '{}'",
                    write_position(Position(geometry))));
  }
  const ply::PerSide<Cells> discs = read_discs(fields[0], geometry);
  check_possible(geometry, discs, fields[1] == "x" ? ply::Side::first : ply::Side::second);
  return {geometry, discs};
}

std::string write_position(const Position& position) {
  std::string text;
  for (int row = position.geometry().height - 1; row >= 0; --row) {
    for (int column = 0; column < position.geometry().width; ++column) {
      const std::optional<ply::Side> side = position.owner(column, row);
      text += side ? marks[*side] : '.';
    }
    text += row > 0 ? '/' : ' ';
  }
  return text + marks[position.mover()];
}

std::vector<std::string> split_columns(std::string_view word) {
  if (word.find_first_not_of("123456789") != std::string_view::npos) return {};
  std::vector<std::string> columns;
  for (const char digit : word) columns.emplace_back(1, digit);
  return columns;
}

std::string why_unplayable(const Position& position, std::int64_t number) {
  const int width = position.geometry().width;
  if (number < 1 || number > width) return fmt::format("the columns are 1 to {}", width);
  if (!position.has_room(static_cast<int>(number) - 1))
    return fmt::format("column {} is full", number);
  return "";
}

}  // namespace connect4
