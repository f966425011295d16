#pragma once

#include "check/text_splicer.hpp"

namespace ply {

/// Running sums, for the mean and spread of a number.
struct Tallied {
  double count = 0;
  double sum = 0;
  double squares = 0;

  void add(double value) { ++count, sum += value, squares += value * value; }
  double mean() const { return sum / count; }
  double variance() const { return squares / count - mean() * mean(); }
};

/// Looks for an evaluation that is not from the mover's side. It does not judge how good one is.
class EvaluationInspector {
 public:
  EvaluationInspector(const CheckedGame& game, TextSplicer& splicer)
      : game_(game), splicer_(splicer) {}

  MaybeMistake inspect(const State& state);
  MaybeMistake conclude(Random& random) const;

 private:
  /// By the side to move: whether a higher evaluation goes with a worse result, beyond all doubt.
  PerSide<bool> goes_with_losing(Random& random) const;
  bool misleads(Side player, Random& random) const;
  Move choose(State& state, int sign, Random& random) const;

  const CheckedGame& game_;
  TextSplicer& splicer_;
  Tallied values_;
  Tallied changes_with_mover_;
  Random random_{6};
};

}  // namespace ply
