#include "record_builder.hpp"

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "notation.hpp"
#include "position_text.hpp"
#include "read_move.hpp"

namespace backgammon {

RecordBuilder::RecordBuilder(const Position& start, std::vector<ply::Tag> tags, std::int64_t line)
    : start_(start), now_(start), tree_{.tags = {{"Game", "backgammon", line}}}, line_(line) {
  validate(start);
  std::ranges::move(tags, std::back_inserter(tree_.tags));
}

void RecordBuilder::roll(Side side, Dice dice) {
  if (now_.opening) {
    if (dice.doubles()) throw ply::InputError("the opening roll is never a double");
    const Roll roll = side == white ? Roll{dice.high, dice.low} : Roll{dice.low, dice.high};
    return add(roll.move(), write_roll(roll));
  }
  if (now_.mover == side && now_.dice.high == dice.high && now_.dice.low == dice.low) return;
  require_turn(side);
  if (now_.phase == Phase::doubled)
    throw ply::InputError("the double has been neither taken nor dropped");
  if (now_.phase == Phase::may_double) add(no_double, write_unusual(no_double));
  add(Roll{dice.high, dice.low}.move(), write_roll({dice.high, dice.low}));
}

void RecordBuilder::play(std::string_view text) {
  ply::MoveList legal;
  now_.add_moves(legal);
  if (text.empty() && legal[0] != pass) return;
  const ply::MoveReading reading = read_move(now_, text.empty() ? "pass" : text, legal);
  if (reading.matches.size() != 1) {
    throw ply::InputError(fmt::format("{} is not a legal move: {}", ply::quote(text),
                                      reading.matches.empty() ? reading.why : "it is ambiguous"));
  }
  add(reading.matches.front(), play_token(reading.matches.front()));
}

void RecordBuilder::turn_cube(Side side, Move action) {
  require_turn(side);
  ply::MoveList legal;
  now_.add_moves(legal);
  const std::string word = write_unusual(action);
  const ply::MoveReading reading = read_move(now_, word, legal);
  if (reading.matches.empty()) {
    throw ply::InputError(fmt::format("{} cannot {}: {}", side_name(side), word,
                                      action == offer_double ? reading.why : "there is no double"));
  }
  add(action, word);
}

void RecordBuilder::comment(std::string text) { last_notes().push_back({.text = std::move(text)}); }

void RecordBuilder::doubt(std::string text) { tree_.doubts.push_back({std::move(text), line_}); }

void RecordBuilder::win(Side winner, int points) {
  const std::optional<ply::Outcome> end = now_.outcome();
  stated_ = ply::Outcome::win(winner, "", points);
  if (!end) return;
  const Stakes& stakes = now_.stakes;
  // Few files say whether they have the Jacoby rule, and many count no points past a match's last.
  if (stakes.has_cube && !stakes.is_match() && stakes.cube == 1 && points < end->points) {
    start_.stakes.jacoby = now_.stakes.jacoby = true;
  } else if (points != end->points && (!stakes.is_match() || points != stakes.away(winner))) {
    doubt(fmt::format("the game is given as won by {}, but on the board it is by {}", points,
                      end->points));
  }
}

ply::RecordTree RecordBuilder::finish() {
  const auto tag = [this](std::string name, std::string value) {
    tree_.tags.push_back({std::move(name), std::move(value), tree_.tags.front().line});
  };
  if (const std::string text = write_position(start_);
      text != write_position(Position::start({}))) {
    tag("SetUp", "1");
    tag("FEN", text);
  }
  const std::optional<ply::Outcome> end = stated_ ? stated_ : now_.outcome();
  tag("Result", !end ? "*" : end->winner == white ? "1-0" : "0-1");
  if (end && end->points > 1) tag("Points", std::to_string(end->points));
  if (end && !now_.is_over()) {
    const Side winner = end->winner.value_or(white);
    tag("Termination", "normal");
    comment(fmt::format("{} wins{}: {} resigned", side_name(winner),
                        end->points > 1 ? fmt::format(" {} points", end->points) : "",
                        side_name(opponent(winner))));
  }
  return std::move(tree_);
}

void RecordBuilder::require_turn(Side side) {
  if (now_.is_over() || stated_) throw ply::InputError("the game is over");
  if (now_.dice.rolled())
    throw ply::InputError(fmt::format("{}'s roll of {} has not been played", side_name(now_.mover),
                                      write_roll({now_.dice.high, now_.dice.low})));
  if (now_.opening || now_.to_move() == side) return;
  const bool is_shut_out =
      now_.board.own.on(bar) > 0 && (now_.board.opposing.made() & home) == home;
  if (!is_shut_out || now_.phase == Phase::doubled)
    throw ply::InputError(fmt::format("it is {}'s turn", side_name(now_.to_move())));
  // Over a real board, nobody rolls against six closed points.
  roll(now_.mover, {2, 1});
  comment("The record gives no roll here.");
  play("");
}

void RecordBuilder::add(Move move, std::string token) {
  constexpr std::size_t most_plies = 100'000;
  if (tree_.main_line.moves.size() == most_plies)
    throw ply::InputError(fmt::format("the game has more than {} plies", most_plies));
  tree_.main_line.moves.push_back({.text = std::move(token), .line = line_});
  now_.play(move);
}

std::vector<ply::Note>& RecordBuilder::last_notes() {
  return has_moves() ? tree_.main_line.moves.back().notes : tree_.main_line.preface;
}

ply::RecordTree flawed_record(std::string cause, std::int64_t first_line, std::int64_t line) {
  return {.tags = {{"Game", "backgammon", first_line}}, .flaw = {{std::move(cause), line}}};
}

}  // namespace backgammon
