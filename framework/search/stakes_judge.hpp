#pragma once

// What a position of a game with Stakes is likely to come to. A search gives only an equity.

#include <plyboard/toolkit/evaluator.hpp>

namespace ply {

struct Prospects {
  Odds odds{};
  double worth = 0;  ///< for the first side

  void add(const Prospects& other, double weight) {
    odds.add(other.odds, weight);
    worth += weight * other.worth;
  }
};

/// Plays each side's moves by a glance at the positions that they lead to. For one thread. Its
/// members leave a state as they found it.
class StakesJudge {
 public:
  struct Choice {
    Move move{};
    Prospects prospects{};
  };
  /// For each roll, in the order of moves(): the best play after it.
  struct Rolls {
    std::vector<Choice> plays{};
    Prospects mean{};
  };

  /// For positions with the options of `like`. Throws InputError.
  StakesJudge(const State& like, const std::string& weights);

  const ability::Stakes& stakes() const { return stakes_; }

  /// Any dice that have been rolled are not seen.
  Prospects glance(const State& state);
  /// A side must be to move.
  Choice best_move(State& state);
  /// Chance must be to move.
  Rolls every_roll(State& state);
  /// With that many more turns played, and the stake as it is.
  Odds odds_after(int turns, State& state);

 private:
  const ability::Stakes& stakes_;
  toolkit::Evaluator evaluator_;
};

}  // namespace ply
