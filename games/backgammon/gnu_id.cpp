#include "gnu_id.hpp"

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "bit_string.hpp"

namespace backgammon {

namespace {

constexpr int position_letters = 14;
constexpr int match_letters = 12;

Bits bits_of(std::string_view id, std::string_view kind, int letters) {
  if (const std::optional<Bits> bits = read_bits(id, letters)) return *bits;
  throw ply::InputError(fmt::format("{} is not a {} ID, which has {} letters, digits, '+' or '/'",
                                    ply::quote(id), kind, letters));
}

Army take_army(Bits& key) {
  Army army;
  for (int point = 1; point <= bar; ++point, key >>= 1) {
    for (; key[0]; key >>= 1) {
      if (army.on(off) == 0) throw ply::InputError("a side has more than 15 chequers");
      army.move(off, point);
    }
  }
  return army;
}

/// A match ID is these, from its lowest bit.
enum Field {
  cube_power,
  cube_owner,
  on_roll,
  is_crawford,
  progress,
  deciding,
  is_doubled,
  resignation,
  first_die,
  second_die,
  match_length,
  white_score,
  black_score,
  lacks_jacoby,
  fields
};
constexpr std::array<int, fields> field_bits{4, 2, 1, 1, 3, 1, 1, 2, 3, 3, 15, 15, 15, 1};
constexpr int centred = 3;
constexpr int not_begun = 0;
constexpr int under_way = 1;

}  // namespace

// For the waiting side and then the mover, from point 1 to the bar: a one for each chequer, and
// then a zero. That takes at most 80 bits; the rest of the last letter is padding.
std::string write_position_id(const Board& board) {
  Bits key;
  int next = 0;
  for (const Army& army : {board.opposing, board.own}) {
    for (int point = 1; point <= bar; ++point, ++next) {
      for (int chequer = 0; chequer < army.on(point); ++chequer) key.set(next++);
    }
  }
  return write_bits(key, position_letters);
}

Board read_position_id(std::string_view id) {
  Bits key = bits_of(id, "position", position_letters);
  Board board;
  board.opposing = take_army(key);
  board.own = take_army(key);
  if (key.any()) throw ply::InputError("the position ID goes on after the last point");
  return board;
}

std::string write_match_id(const Position& position) {
  const Stakes& stakes = position.stakes;
  const std::array<int, fields> values{std::countr_zero(static_cast<unsigned>(stakes.cube)),
                                       stakes.owner ? static_cast<int>(*stakes.owner) : centred,
                                       static_cast<int>(position.mover),
                                       stakes.crawford,
                                       position.opening ? not_begun : under_way,
                                       static_cast<int>(position.to_move()),
                                       position.phase == Phase::doubled,
                                       0,
                                       position.dice.high,
                                       position.dice.low,
                                       stakes.length,
                                       stakes.score.first,
                                       stakes.score.second,
                                       !stakes.jacoby};
  Bits bits;
  for (int field = fields; field-- > 0;)
    bits = bits << field_bits.at(field) | Bits(values.at(field));
  return write_bits(bits, match_letters);
}

Position read_match_id(std::string_view id) {
  Bits bits = bits_of(id, "match", match_letters);
  std::array<int, fields> values{};
  for (int field = 0; field < fields; bits >>= field_bits.at(field++))
    values.at(field) = static_cast<int>((bits & Bits((1U << field_bits.at(field)) - 1)).to_ulong());
  if (values[progress] > under_way) throw ply::InputError("the match ID is of a game that is over");
  const Dice dice = Roll{values[first_die], values[second_die]}.dice();
  if (values[cube_owner] == centred - 1 || dice.high > 6 || (dice.rolled() && dice.low == 0))
    throw ply::InputError("the match ID has an owner of the cube, or dice, that cannot be");

  Position position{.board = {},
                    .mover = static_cast<Side>(values[on_roll]),
                    .dice = dice,
                    .opening = values[progress] == not_begun && !dice.rolled(),
                    .phase = values[is_doubled] != 0 ? Phase::doubled : Phase::dice,
                    .stakes = {.has_cube = true,
                               .jacoby = values[lacks_jacoby] == 0 && values[match_length] == 0,
                               .crawford = values[is_crawford] != 0,
                               .cube = 1 << values[cube_power],
                               .length = values[match_length],
                               .score = {values[white_score], values[black_score]}}};
  if (values[cube_owner] != centred) position.stakes.owner = static_cast<Side>(values[cube_owner]);
  return position;
}

}  // namespace backgammon
