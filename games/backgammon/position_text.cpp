#include "position_text.hpp"

#include <bitset>

#include <fmt/core.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

namespace backgammon {

namespace {

constexpr std::string_view base64 =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr int id_length = 14;
constexpr int letter_bits = 6;

/// For the waiting side and then the mover, from point 1 to the bar: a one for each chequer, and
/// then a zero. That takes at most 80 bits; the rest of the last letter is padding.
using Key = std::bitset<88>;

// The key fills each byte from its lowest bit, and Base64 reads each from its highest.
int key_index(int letter, int place) { return (letter * letter_bits + place) ^ 7; }

std::string write_id(const Board& board) {
  Key key;
  int next = 0;
  for (const Army& army : {board.opposing, board.own}) {
    for (int point = 1; point <= bar; ++point, ++next) {
      for (int chequer = 0; chequer < army.on(point); ++chequer) key.set(next++);
    }
  }
  std::string id;
  for (int letter = 0; letter < id_length; ++letter) {
    int value = 0;
    for (int place = 0; place < letter_bits; ++place) {
      value = value * 2 + (key[key_index(letter, place)] ? 1 : 0);
    }
    id += base64[value];
  }
  return id;
}

Key read_key(std::string_view id) {
  if (id.size() != id_length || id.find_first_not_of(base64) != std::string_view::npos) {
    throw ply::InputError(fmt::format(
        "{} is not a position ID, which has 14 letters, digits, '+' or '/'", ply::quote(id)));
  }
  Key key;
  for (int letter = 0; letter < id_length; ++letter) {
    const std::size_t value = base64.find(id[letter]);
    for (int place = 0; place < letter_bits; ++place) {
      key[key_index(letter, place)] = (value >> (letter_bits - 1 - place) & 1) != 0;
    }
  }
  return key;
}

Army take_army(Key& key) {
  Army army;
  for (int point = 1; point <= bar; ++point, key >>= 1) {
    for (; key[0]; key >>= 1) {
      if (army.on(off) == 0) throw ply::InputError("a side has more than 15 chequers");
      army.move(off, point);
    }
  }
  return army;
}

bool is_shut_out(const Board& board) {
  return board.own.on(bar) > 0 && (board.opposing.made() & home) == home;
}

Board read_id(std::string_view id) {
  Key key = read_key(id);
  Board board;
  board.opposing = take_army(key);
  board.own = take_army(key);
  if (key.any()) throw ply::InputError("the position ID goes on after the last point");
  if (const Points shared = board.own.occupied() & opposites(board.opposing.occupied())) {
    throw ply::InputError(
        fmt::format("both sides have chequers on the mover's {} point", highest(shared)));
  }
  if (board.own.has_finished() && board.opposing.has_finished()) {
    throw ply::InputError("both sides have borne off all their chequers");
  }
  if (is_shut_out(board) && is_shut_out(board.turned())) {
    throw ply::InputError("both sides are on the bar against a closed board");
  }
  return board;
}

}  // namespace

std::string write_position(const Position& position) {
  const char mover = position.opening ? '-' : position.mover == white ? 'w' : 'b';
  const Dice dice = position.dice;
  return fmt::format("{} {}{}", write_id(position.board), mover,
                     dice.rolled() ? ' ' + write_roll({dice.high, dice.low}) : "");
}

Position read_position(std::string_view text) {
  const auto fields = ply::words(text);
  if (fields.size() < 2 || fields.size() > 3) {
    throw ply::InputError(
        "write a position ID, the mover and any dice, such as '4HPwATDgc/ABMA w 31'");
  }
  const std::string mover = ply::lower_case(fields[1]);
  if (mover != "w" && mover != "b" && mover != "-") {
    throw ply::InputError(fmt::format("the mover is w, b, or - before the opening roll, not {}",
                                      ply::quote(fields[1])));
  }
  Position position{
      .board = read_id(fields[0]), .mover = mover == "b" ? black : white, .opening = mover == "-"};
  if (fields.size() == 2) return position;
  if (position.opening) throw ply::InputError("once the dice are rolled, the mover is w or b");
  const std::optional<Roll> roll = read_roll(fields[2]);
  if (!roll) {
    throw ply::InputError(
        fmt::format("the dice are two digits from 1 to 6, not {}", ply::quote(fields[2])));
  }
  position.dice = roll->dice();
  return position;
}

std::string write_roll(Roll roll) { return std::to_string(roll.first * 10 + roll.second); }

std::optional<Roll> read_roll(std::string_view text) {
  const auto is_die = [](char digit) { return digit >= '1' && digit <= '6'; };
  const bool separated = text.size() == 3 && (text[1] == '-' || text[1] == ' ' || text[1] == ',');
  if (text.size() != 2 && !separated) return std::nullopt;
  if (!is_die(text.front()) || !is_die(text.back())) return std::nullopt;
  return Roll{text.front() - '0', text.back() - '0'};
}

}  // namespace backgammon
