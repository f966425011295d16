#include "xgid.hpp"

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "position_text.hpp"

namespace backgammon {

namespace {

constexpr Side bottom = black;
constexpr Side top = white;

int sign_of(std::optional<Side> side) { return !side ? 0 : side == bottom ? 1 : -1; }

/// The bottom player's points, between the top player's bar and its own.
ply::PerSide<Army> read_points(std::string_view points) {
  if (points.size() != bar + 1)
    throw ply::InputError(
        fmt::format("an XGID starts with 26 marks for the points, not {}", points.size()));
  ply::PerSide<Army> armies;
  for (int at = 0; at <= bar; ++at) {
    const char mark = points[at];
    if (mark == '-') continue;
    const bool is_bottom = mark < 'a';
    const int count = mark - (is_bottom ? 'A' : 'a') + 1;
    const int point = is_bottom ? at : opposite(at);
    if (count < 1 || count > army_size || point == off)
      throw ply::InputError(fmt::format("mark {} of the XGID's points cannot be {}", at + 1,
                                        ply::quote(points.substr(at, 1))));
    Army& army = armies[is_bottom ? bottom : top];
    if (count > army.on(off)) throw ply::InputError("a side has more than 15 chequers");
    for (int placed = 0; placed < count; ++placed) army.move(off, point);
  }
  return armies;
}

int read_number(std::string_view field, std::string_view name, int least, int most) {
  const std::optional<std::int64_t> number = ply::parse_integer(field);
  if (!number || *number < least || *number > most)
    throw ply::InputError(fmt::format("the XGID's {} is from {} to {}, not {}", name, least, most,
                                      ply::quote(field)));
  return static_cast<int>(*number);
}

void read_action(std::string_view field, Position& position) {
  const std::string action = ply::lower_case(field);
  if (action == "b" || action == "r")
    throw ply::InputError("the XGID is of a beaver or a raccoon, which Plyboard does not play");
  if (action == "d") position.phase = Phase::doubled;
  if (action == "d" || action == "00") return;
  const std::optional<Roll> roll = read_roll(action);
  if (!roll)
    throw ply::InputError("the XGID's dice are 00, D or two from 1 to 6, not " + ply::quote(field));
  position.dice = roll->dice();
}

}  // namespace

std::string write_xgid(const Position& position) {
  std::string points(bar + 1, '-');
  for (int point = 1; point <= bar; ++point) {
    if (const int count = position.army(bottom).on(point))
      points[point] = static_cast<char>('A' + count - 1);
    if (const int count = position.army(top).on(point))
      points[opposite(point)] = static_cast<char>('a' + count - 1);
  }
  const Stakes& stakes = position.stakes;
  const Dice dice = position.dice;
  const int most_doublings = stakes.has_cube ? 10 : 0;
  return fmt::format(
      "XGID={}:{}:{}:{}:{}:{}:{}:{}:{}:{}", points,
      std::countr_zero(static_cast<unsigned>(stakes.cube)), sign_of(stakes.owner),
      sign_of(position.mover),
      position.phase == Phase::doubled ? "D" : fmt::format("{}{}", dice.high, dice.low),
      stakes.score[bottom], stakes.score[top], int{stakes.crawford || stakes.jacoby}, stakes.length,
      most_doublings);
}

Position read_xgid(std::string_view text) {
  const std::vector<std::string_view> fields = ply::split(text, ':');
  if (fields.size() < 9 || fields.size() > 10)
    throw ply::InputError(
        fmt::format("an XGID has ten fields with ':' between them, not {}", fields.size()));
  constexpr int most = 32767;
  const ply::PerSide<Army> armies = read_points(fields[0]);
  const int turn = read_number(fields[3], "turn", -1, 1);
  const Side mover = turn > 0 ? bottom : top;
  Position position{.board = {armies[mover], armies[opponent(mover)]}, .mover = mover};
  read_action(fields[4], position);
  position.opening = turn == 0 && position.is_to_roll();

  Stakes& stakes = position.stakes;
  stakes.cube = 1 << read_number(fields[1], "cube", 0, 15);
  if (const int owner = read_number(fields[2], "owner of the cube", -1, 1))
    stakes.owner = owner > 0 ? bottom : top;
  stakes.score[bottom] = read_number(fields[5], "score", 0, most);
  stakes.score[top] = read_number(fields[6], "score", 0, most);
  stakes.length = read_number(fields[8], "match length", 0, most);
  stakes.has_cube = fields.size() == 9 || read_number(fields[9], "highest cube", 0, 15) > 0;
  // For money, the next bit allows beavers.
  (stakes.is_match() ? stakes.crawford : stakes.jacoby) =
      read_number(fields[7], "Crawford or Jacoby field", 0, 3) % 2 == 1;
  return position;
}

}  // namespace backgammon
