#include "position.hpp"

#include "movegen.hpp"

namespace backgammon {

namespace {

constexpr int last_point_outside = opposite(home_size) - 1;  // the opponent's home

/// The fewest dice that could bring every chequer to `point` or beyond.
int dice_to_reach(const Army& army, int point) {
  int dice = 0;
  for (int from = point + 1; from <= bar; ++from) dice += army.on(from) * ((from - point + 5) / 6);
  return dice;
}

/// With no contact, where `dice` can still be played at best.
int loss_at_best(const Army& army, int dice) {
  if (army.on(off) > 0 || dice_to_reach(army, home_size) < dice) return single;
  return dice_to_reach(army, last_point_outside) <= dice ? gammon : triple;
}

}  // namespace

Position Position::start(const Stakes& stakes) {
  Army army;
  for (const auto& [point, chequers] : {std::pair{24, 2}, {13, 5}, {8, 3}, {6, 5}}) {
    for (int placed = 0; placed < chequers; ++placed) army.move(off, point);
  }
  return {.board = {army, army}, .opening = true, .stakes = stakes};
}

void Position::add_moves(ply::MoveList& list) const {
  if (phase == Phase::may_double) return list.add(no_double), list.add(offer_double);
  if (phase == Phase::doubled) return list.add(take), list.add(drop);
  dice.rolled() ? generate_plays(board, dice, list) : generate_rolls(opening, list);
}

void Position::play(Move move) {
  if (is_unusual(move)) return play_unusual(move);
  if (dice.rolled()) {
    for_each_step(move, [this](Step step) { board.make(step); });
    dice = {};
    hand_over();
    return begin_turn();
  }
  const Roll roll = Roll::of(move);
  if (opening && roll.second > roll.first) hand_over();
  opening = false;
  dice = roll.dice();
}

void Position::play_unusual(Move move) {
  if (move == next_game) {
    const ply::Outcome end = ending();
    *this = start(stakes.of_next_game(end.winner.value_or(white), end.points));
  } else if (const std::optional<Concession> given = Concession::of(move)) {
    phase = Phase::conceded;
    concession = *given;
    dice = {};
  } else {
    if (move == take) stakes = stakes.taken_by(opponent(mover));
    phase = move == offer_double ? Phase::doubled : move == drop ? Phase::dropped : Phase::dice;
  }
}

void Position::hand_over() {
  board = board.turned();
  mover = opponent(mover);
}

ply::Outcome Position::ending() const {
  if (phase == Phase::dropped) return ply::Outcome::win(mover, "double dropped", stakes.cube);
  if (phase == Phase::conceded) {
    return ply::Outcome::win(opponent(concession.loser), "resignation",
                             stakes.points_for(concession.grade, stakes.cube));
  }
  const Side winner = board.opposing.has_finished() ? opponent(mover) : mover;
  const int points = stakes.points_for(grade_of_loss(army(opponent(winner))), stakes.cube);
  constexpr std::array<std::string_view, 3> reasons{"all chequers borne off", "gammon",
                                                    "backgammon"};
  return ply::Outcome::win(winner, reasons.at(points / stakes.cube - 1), points);
}

int grade_of_loss(const Army& loser) {
  return loser.on(off) > 0 ? single : loser.rearmost() > last_point_outside ? triple : gammon;
}

// The winner is given the worst dice, of which each moves one pip, and the loser the best.
int least_loss(const Position& position, Side loser) {
  if (position.board.has_contact() || position.opening) return single;
  const int winners_turns = (position.army(opponent(loser)).pips() + 1) / 2;
  const int later_dice = most_steps * std::max(winners_turns - 1, 0);
  const Army& army = position.army(loser);
  if (position.mover != loser) return loss_at_best(army, later_dice);
  if (!position.dice.rolled()) return loss_at_best(army, later_dice + most_steps);
  ply::MoveList plays;
  generate_plays(position.board, position.dice, plays);
  int least = triple;
  for (const Move play : plays)
    least = std::min(least, loss_at_best(after(position.board, play).own, later_dice));
  return least;
}

int worst_loss(const Position& position, Side loser) {
  const Army& army = position.army(loser);
  return army.on(off) == 0 && position.board.has_contact() ? triple : grade_of_loss(army);
}

}  // namespace backgammon
