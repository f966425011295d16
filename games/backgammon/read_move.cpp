#include "read_move.hpp"

#include <functional>

#include <fmt/format.h>

#include "movegen.hpp"
#include "notation.hpp"
#include "position_text.hpp"

namespace backgammon {

namespace {

using Steps = std::vector<Step>;

/// Where typed steps lead, in one of the ways to share the dice among them.
struct Attempt {
  Board board;
  int dice_used = 0;
};

void try_dice(const Board& board, const Steps& wanted, DiceLeft left, std::vector<Attempt>& found) {
  if (wanted.empty()) return found.push_back({board, left.used});
  left.for_each([&](int die, DiceLeft rest) {
    const Points playable = sources(board.own, board.blocked(), die);
    for (std::size_t index = 0; index < wanted.size(); ++index) {
      const Step step = step_from(wanted[index].from, die);
      if (!contains(playable, step.from) || step.to < wanted[index].to) continue;
      Board next = board;
      next.make(step);
      Steps still_wanted = wanted;
      still_wanted[index].from = step.to;
      if (step.to == wanted[index].to) still_wanted.erase(still_wanted.begin() + index);
      try_dice(next, still_wanted, rest, found);
    }
  });
}

// A hit on the way is meant only if it is written, or cannot be avoided.
std::vector<Move> plays_reaching(const std::vector<Attempt>& attempts, const Board& board,
                                 ply::MoveSpan legal) {
  std::vector<Move> plays;
  int fewest_on_bar = army_size;
  for (const Move play : legal) {
    const Board reached = after(board, play);
    if (std::ranges::find(attempts, reached, &Attempt::board) == attempts.end()) continue;
    const int on_bar = reached.opposing.on(bar);
    if (on_bar < fewest_on_bar) fewest_on_bar = on_bar, plays.clear();
    if (on_bar == fewest_on_bar) plays.push_back(play);
  }
  return plays;
}

/// What is wrong with a step whatever the dice show; empty if nothing is.
std::string fault_of(Board board, Step step) {
  if (step.to >= step.from) return "chequers move from higher points to lower ones";
  if (board.own.on(step.from) == 0) {
    return step.from == bar ? "you have no chequer on the bar"
                            : fmt::format("you have no chequer on the {} point", step.from);
  }
  if (board.own.on(bar) > 0 && step.from != bar) return "a chequer on the bar must enter first";
  if (contains(board.blocked(), step.to)) return fmt::format("the {} point is blocked", step.to);
  board.make(step);
  if (step.to == off && !board.own.is_home()) return "bearing off needs all your chequers home";
  return "";
}

std::string why_impossible(const Position& position, Steps steps) {
  Board board = position.board;
  std::ranges::sort(steps, std::greater{}, &Step::from);
  for (const Step step : steps) {
    if (std::string fault = fault_of(board, step); !fault.empty()) return fault;
    board.make(step);
  }
  return fmt::format("a roll of {} cannot be played that way",
                     write_roll({position.dice.high, position.dice.low}));
}

std::string why_too_little(Dice dice, const std::vector<Attempt>& attempts, Move any_legal) {
  const int playable = static_cast<int>(steps_of(any_legal).size());
  const int used = std::ranges::max(attempts, {}, &Attempt::dice_used).dice_used;
  if (used == 0) return "you may pass only when no die can be played";
  if (used == playable) return "when either die can be played but not both, the larger must be";
  if (!dice.doubles()) return "both dice can be played, so both must be";
  return fmt::format("the {} can be played {} times, so it must be", dice.high, playable);
}

std::vector<Move> plays_sharing_a_step(const Steps& steps, ply::MoveSpan legal) {
  std::vector<Move> near;
  for (const Move play : legal) {
    const Steps own = steps_of(play);
    if (std::ranges::find_first_of(own, steps) != own.end()) near.push_back(play);
  }
  return near;
}

ply::MoveReading read_play(const Position& position, std::string_view text, ply::MoveSpan legal) {
  const std::optional<Steps> steps = read_steps(text);
  if (!steps) return {.why = "write each step as from/to, such as 8/5 6/5, bar/22 or 6/off"};
  if (steps->size() > most_steps) return {.why = "a play has at most four steps"};
  std::vector<Attempt> attempts;
  try_dice(position.board, *steps, {position.dice}, attempts);
  ply::MoveReading reading{.matches = plays_reaching(attempts, position.board, legal)};
  if (!reading.matches.empty()) return reading;
  return {.why = attempts.empty() ? why_impossible(position, *steps)
                                  : why_too_little(position.dice, attempts, legal.front()),
          .near = plays_sharing_a_step(*steps, legal)};
}

ply::MoveReading read_dice(bool opening, std::string_view text) {
  const std::optional<Roll> roll = read_roll(text);
  if (!roll) return {.why = "a roll comes next: two digits from 1 to 6"};
  const Dice dice = roll->dice();
  if (!opening) return {.matches = {Roll{dice.high, dice.low}.move()}};
  if (dice.doubles()) return {.why = "the opening roll is never a double"};
  return {.matches = {roll->move()}};
}

std::string why_no_double(const Position& position) {
  const Stakes& stakes = position.stakes;
  if (!stakes.has_cube) return "this game has no cube; the option cube=true gives it one";
  if (position.opening) return "nobody may double before the opening roll";
  if (stakes.crawford) return "nobody may double in the Crawford game";
  if (stakes.owner == opponent(position.mover)) return "the opponent has the cube";
  if (!stakes.may_double(position.mover))
    return stakes.is_match() ? "the cube is already high enough to win the match"
                             : "the cube goes no higher";
  return position.dice.rolled() ? "a double comes before the roll" : "a roll comes next";
}

ply::MoveReading read_cube_action(const Position& position, std::optional<Move> named,
                                  ply::MoveSpan legal) {
  if (named && std::ranges::count(legal, *named) > 0) return {.matches = {*named}};
  return {.why = position.phase == Phase::doubled ? "the double must first be taken or dropped"
                                                  : "first comes the choice to double or to roll"};
}

bool match_goes_on(const Position& position) {
  const std::optional<ply::Outcome> end = position.outcome();
  return end && position.stakes.is_match() &&
         end->points < position.stakes.away(end->winner.value_or(white));
}

}  // namespace

ply::MoveReading read_move(const Position& position, std::string_view text, ply::MoveSpan legal) {
  const bool is_word = !text.empty() && text.front() > '9';
  const std::optional<Move> named = is_word ? read_unusual(text) : std::nullopt;
  if (named == next_game && match_goes_on(position)) return {.matches = {next_game}};
  if (legal.empty()) return {};
  if (named && Concession::of(*named)) {
    if (position.stakes.is_match()) return {.matches = {*named}};
    return {.why = "a resignation is a move only in a match"};
  }
  if (position.decides_cube()) return read_cube_action(position, named, legal);
  if (named == offer_double) return {.why = why_no_double(position)};
  return position.dice.rolled() ? read_play(position, text, legal)
                                : read_dice(position.opening, text);
}

}  // namespace backgammon
