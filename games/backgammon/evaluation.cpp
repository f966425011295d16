// Prices everything in pips, and turns the lead in pips into chances of a win and of a gammon.

#include "evaluation.hpp"

#include <algorithm>
#include <cmath>

#include "shots.hpp"

namespace backgammon {

namespace {

constexpr int rolls = 36;
constexpr int half_a_roll = 4;      // in pips: what it is worth to be on roll
constexpr int contact_spread = 60;  // the lead in pips that wins 85% while hits are possible

/// In pips: best where it hems in the opponent's back chequers, or anchors one's own.
constexpr std::array<int, bar> made_point_value{0, 1, 3, 6, 9, 11, 11, 7, 5, 4, 3, 2, 1,
                                                3, 1, 1, 1, 2, 6,  6,  9, 8, 5, 4, 4};

/// An S-curve from 0 to `unit`. A square root is rounded alike on every machine; exp() is not.
int chance_of(std::int64_t lead, int spread_squared) {
  constexpr int even = unit / 2;
  const double scale = std::sqrt(static_cast<double>(lead * lead + spread_squared));
  return even + static_cast<int>(static_cast<double>(even * lead) / scale);
}

/// The chance of rolling `needed` pips before the opponent, who rolls second, has rolled `rival`.
int race_chance(int needed, int rival) {
  return chance_of(rival - needed + half_a_roll, (needed + rival) / 2 + 1);
}

/// The pips to bear everything off, with those that the low points will waste.
int pips_to_finish(const Army& army) {
  return army.pips() + army_size - army.on(off) + 2 * army.on(1) + army.on(2);
}

/// The pips to come home and bear off one chequer, with a little waste on each.
int pips_to_save_gammon(const Army& army) {
  int pips = half_a_roll;
  for (Points outside = army.occupied() & ~home; outside != 0;) {
    const int point = take_highest(outside);
    pips += army.on(point) * (point - home_size + 2);
  }
  return pips;
}

int race_value(const Army& own, const Army& opposing) {
  const int own_finish = pips_to_finish(own);
  const int opposing_finish = pips_to_finish(opposing);
  int value = 2 * race_chance(own_finish, opposing_finish) - unit;
  if (opposing.on(off) == 0) value += race_chance(own_finish, pips_to_save_gammon(opposing));
  if (own.on(off) == 0) value -= unit - race_chance(pips_to_save_gammon(own), opposing_finish);
  return value;
}

/// The pips lost, besides the ground, by a chequer that must enter against `guard`.
int entry_cost(const Army& guard) {
  const int closed = std::popcount(guard.made() & home);
  return half_a_roll + closed * closed;
}

/// The pips that `army` can expect to lose if `hunter` rolls now, times `rolls`.
int exposure(const Army& army, const Army& hunter) {
  const int entry = entry_cost(hunter);
  int loss = 0;
  for (Points blots = army.blots(); blots != 0;) {
    const int target = opposite(take_highest(blots));
    loss += shots_by_distances[distances_to(target, hunter)] * (target + entry);
  }
  return loss;
}

/// What an army's formation is worth in pips, less those that it has to go.
int standing(const Army& army, const Army& opposing) {
  const Points in_the_way = army.made() & ~up_to(opposite(opposing.rearmost()));
  const Points pairs = in_the_way & in_the_way >> 1;
  const Points fours = pairs & pairs >> 2;
  int pips = std::popcount(pairs) + 5 * std::popcount(fours);
  for (Points useful = in_the_way | (army.made() & home); useful != 0;) {
    pips += made_point_value[take_highest(useful)];
  }
  const int out_of_play = 3 * army.on(1) + 2 * army.on(2);
  return pips + 4 * army.on(off) - out_of_play - army.on(bar) * entry_cost(opposing) - army.pips();
}

/// What a win is worth, times `unit`: more, the further the loser is from home.
int stake(const Army& winner, const Army& loser) {
  if (loser.on(off) > 0) return unit;
  const int behind = std::max(loser.pips() - army_size * home_size, 0) + 4 * half_a_roll;
  const int to_go = winner.pips() + 8 * half_a_roll;
  return unit + unit * behind * behind / (behind * behind + to_go * to_go);
}

int contact_value(const Army& own, const Army& opposing) {
  // The side on roll can still tidy up most of its blots.
  const int threats = exposure(opposing, own) - exposure(own, opposing) / 4;
  const int lead = (standing(own, opposing) - standing(opposing, own) + half_a_roll) * rolls;
  const int wins = chance_of(lead + threats, contact_spread * contact_spread * rolls * rolls);
  return (wins * stake(own, opposing) - (unit - wins) * stake(opposing, own)) / unit;
}

}  // namespace

int evaluate(const Board& board) {
  return board.has_contact() ? contact_value(board.own, board.opposing)
                             : race_value(board.own, board.opposing);
}

}  // namespace backgammon
