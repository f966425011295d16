#include "position_text.hpp"

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "gnu_id.hpp"
#include "notation.hpp"
#include "xgid.hpp"

namespace backgammon {

namespace {

using Words = std::span<const std::string_view>;

constexpr std::string_view xgid_prefix = "xgid=";
constexpr std::string_view without_cube = "cubeless";

bool is_shut_out(const Board& board) {
  return board.own.on(bar) > 0 && (board.opposing.made() & home) == home;
}

void validate(const Board& board) {
  if (const Points shared = board.own.occupied() & opposites(board.opposing.occupied())) {
    throw ply::InputError(
        fmt::format("both sides have chequers on the mover's {} point", highest(shared)));
  }
  if (board.own.has_finished() && board.opposing.has_finished())
    throw ply::InputError("both sides have borne off all their chequers");
  if (is_shut_out(board) && is_shut_out(board.turned()))
    throw ply::InputError("both sides are on the bar against a closed board");
}

void validate(const Stakes& stakes) {
  if (stakes.length > longest_match)
    throw ply::InputError(
        fmt::format("a match has at most {} points, not {}", longest_match, stakes.length));
  if (stakes.cube > highest_cube)
    throw ply::InputError(fmt::format("the cube goes up to {}, not {}", highest_cube, stakes.cube));
  if (stakes.is_match() && std::min(stakes.away(white), stakes.away(black)) < 1)
    throw ply::InputError(fmt::format("at {}-{}, a match to {} is over", stakes.score.first,
                                      stakes.score.second, stakes.length));
  if (stakes.crawford && !stakes.has_match_point())
    throw ply::InputError("in the Crawford game, a side needs one point for the match");
}

Position read_plain(Words fields, const Stakes& stakes) {
  if (fields.empty() || fields.size() > 3) {
    throw ply::InputError(
        "write a position ID, the mover and any dice, such as '4HPwATDgc/ABMA w 31'; or "
        "POSITION:MATCH, or an XGID");
  }
  const std::string mover = fields.size() > 1 ? ply::lower_case(fields[1]) : "w";
  if (mover != "w" && mover != "b" && mover != "-") {
    throw ply::InputError(fmt::format("the mover is w, b, or - before the opening roll, not {}",
                                      ply::quote(fields[1])));
  }
  Position position{.board = read_position_id(fields[0]),
                    .mover = mover == "b" ? black : white,
                    .opening = mover == "-",
                    .stakes = stakes};
  if (fields.size() < 3) return position;
  if (position.opening) throw ply::InputError("once the dice are rolled, the mover is w or b");
  const std::optional<Roll> roll = read_roll(fields[2]);
  if (!roll) {
    throw ply::InputError(
        fmt::format("the dice are two digits from 1 to 6, not {}", ply::quote(fields[2])));
  }
  position.dice = roll->dice();
  return position;
}

Position read_ids(std::string_view text) {
  if (ply::lower_case(text).starts_with(xgid_prefix))
    return read_xgid(text.substr(xgid_prefix.size()));
  if (std::ranges::count(text, ':') > 1) return read_xgid(text);
  Position position = read_match_id(text.substr(text.find(':') + 1));
  position.board = read_position_id(text.substr(0, text.find(':')));
  if (position.opening && position.mover == black)
    position.board = position.board.turned(), position.mover = white;
  return position;
}

void apply_word(std::string_view word, Position& position) {
  const std::optional<Move> move = read_unusual(word);
  if (move == drop && position.phase == Phase::may_double) position.phase = Phase::doubled;
  const bool fits = move && !position.is_over() &&
                    (Concession::of(*move) ? position.stakes.is_match()
                     : move == drop        ? position.phase == Phase::doubled
                                    : move == no_double && position.phase == Phase::may_double);
  if (!fits) throw ply::InputError(ply::quote(word) + " cannot follow these IDs");
  position.play(*move);
}

}  // namespace

void validate(const Position& position) {
  validate(position.board);
  validate(position.stakes);
  if (position.phase == Phase::doubled &&
      (position.dice.rolled() || position.opening || position.is_borne_off() ||
       !position.stakes.may_double(position.mover)))
    throw ply::InputError("a double is on offer from a side that may not double");
}

std::string write_position(const Position& position) {
  const std::string id = write_position_id(position.board);
  if (position.stakes.is_plain()) {
    const char mover = position.opening ? '-' : position.mover == white ? 'w' : 'b';
    const Dice dice = position.dice;
    return fmt::format("{} {}{}", id, mover,
                       dice.rolled() ? ' ' + write_roll({dice.high, dice.low}) : "");
  }
  std::string text = id + ':' + write_match_id(position);
  if (!position.stakes.has_cube) text.append(" ").append(without_cube);
  if (position.phase == Phase::conceded)
    return text + ' ' + write_unusual(position.concession.move());
  if (position.phase == Phase::dropped) return text + ' ' + write_unusual(drop);
  Position afresh = position;
  afresh.begin_turn();
  return position.is_to_roll() && afresh.decides_cube() ? text + ' ' + write_unusual(no_double)
                                                        : text;
}

bool gives_stakes(std::string_view text) { return text.find(':') != std::string_view::npos; }

Position read_position(std::string_view text, const Stakes& otherwise) {
  std::vector<std::string_view> fields = ply::words(text);
  const bool has_ids = gives_stakes(text);
  if (has_ids && !gives_stakes(fields.front()))
    throw ply::InputError("write the IDs with no spaces, such as '4HPwATDgc/ABMA:cAkAAAAAAAAE'");
  Position position = has_ids ? read_ids(fields.front()) : read_plain(fields, otherwise);
  Stakes& stakes = position.stakes;
  if (has_ids && std::erase(fields, without_cube) > 0) stakes.has_cube = false;
  if (!stakes.has_cube) stakes.jacoby = stakes.crawford = false;
  validate(position);
  if (position.is_to_roll()) position.begin_turn();
  for (const std::string_view word : has_ids ? Words(fields).subspan(1) : Words())
    apply_word(word, position);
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
