// Steps that are legal in some order are legal from the rear forwards, so only that order is
// tried. That leaves no two plays of a double alike, and few of any other roll.

#include "movegen.hpp"

namespace backgammon {

namespace {

Army moved(Army army, Step step) {
  army.move(step.from, step.to);
  return army;
}

class Generator {
 public:
  Generator(const Board& board, ply::MoveList& list)
      : board_(board), blocked_(board.blocked()), list_(list), size_before_(list.size()) {}

  bool found_none() const { return list_.size() == size_before_; }

  /// Plays that use one die exactly `times` times.
  void add_repeats(int die, int times) { extend(board_.own, bar, die, pass, 0, times); }

  void add_pairs(Dice dice) {
    for_each_pair(dice.high, dice.low, [&](Step first, Step second) { add(first, second); });
    for_each_pair(dice.low, dice.high, [&](Step first, Step second) {
      if (!same_with_high_die_first(dice, first, second)) add(first, second);
    });
  }

 private:
  void extend(const Army& army, int limit, int die, Move play, int made, int times) {
    for (Points rest = sources(army, blocked_, die) & up_to(limit); rest != 0;) {
      const Step step = step_from(take_highest(rest), die);
      const Move longer = with_step(play, made, step);
      if (made + 1 == times) {
        list_.add(longer);
      } else {
        extend(moved(army, step), step.from, die, longer, made + 1, times);
      }
    }
  }

  template <class Visit>
  void for_each_pair(int first_die, int second_die, const Visit& visit) const {
    for (Points firsts = sources(board_.own, blocked_, first_die); firsts != 0;) {
      const Step first = step_from(take_highest(firsts), first_die);
      Points seconds = sources(moved(board_.own, first), blocked_, second_die) & up_to(first.from);
      while (seconds != 0) visit(first, step_from(take_highest(seconds), second_die));
    }
  }

  // The order of the dice may not matter when two chequers leave one point, when one chequer
  // takes both dice, or when both dice bear off.
  bool same_with_high_die_first(Dice dice, Step first, Step second) const {
    if (second.from == first.from) return true;
    const bool one_chequer = second.from == first.to;
    if (!one_chequer && first.to != off) return false;
    if (!contains(sources(board_.own, blocked_, dice.high), first.from)) return false;
    const Step high = step_from(first.from, dice.high);
    const Step low = step_from(one_chequer ? high.to : second.from, dice.low);
    if (!contains(sources(moved(board_.own, high), blocked_, dice.low), low.from)) return false;
    return !one_chequer || (low.to == second.to && !hits(first) && !hits(high));
  }

  bool hits(Step step) const { return contains(board_.opposing.blots(), opposite(step.to)); }
  void add(Step first, Step second) { list_.add(with_step(with_step(pass, 0, first), 1, second)); }

  const Board& board_;
  Points blocked_;
  ply::MoveList& list_;
  std::size_t size_before_;
};

}  // namespace

void generate_rolls(bool opening, ply::MoveList& list) {
  for (int first = 1; first <= 6; ++first) {
    for (int second = 1; second <= (opening ? 6 : first); ++second) {
      if (!opening || first != second) list.add(Roll{first, second}.move());
    }
  }
}

// As many dice as can be played must be, and of two that can each be played alone, the higher.
void generate_plays(const Board& board, Dice dice, ply::MoveList& list) {
  Generator generator(board, list);
  if (dice.doubles()) {
    for (int times = most_steps; times > 0 && generator.found_none(); --times) {
      generator.add_repeats(dice.high, times);
    }
  } else {
    generator.add_pairs(dice);
    if (generator.found_none()) generator.add_repeats(dice.high, 1);
    if (generator.found_none()) generator.add_repeats(dice.low, 1);
  }
  if (generator.found_none()) list.add(pass);
}

}  // namespace backgammon
