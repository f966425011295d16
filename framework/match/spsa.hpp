#pragma once

#include <deque>

#include <plyboard/base/options.hpp>
#include <plyboard/game/outcome.hpp>

#include "match/thinned_path.hpp"
#include "match/tuning.hpp"

namespace ply {

/// Simultaneous perturbation stochastic approximation (Spall), fed one pair of games at a time.
///
/// In each pair, every parameter is a step above its estimate for one player and a step below for
/// the other, each way at random. The estimates then move towards the values that scored better.
/// Nothing depends on how many games are planned, or on the order in which they end.
class SpsaRun {
 public:
  using Values = std::vector<double>;  ///< one for each parameter
  struct Point {
    std::int64_t pairs = 0;
    Values estimates{};
    Values averages{};  ///< of the estimates so far, with most weight on the latest
  };

  SpsaRun(Tuning tuning, std::uint64_t seed);

  /// Whether the results that a pair's values depend on have been added. Pairs count from 0.
  bool is_ready(std::int64_t pair) const { return basis_of(pair) <= now_.pairs; }
  /// For a game whose pair is ready, and has not been added. Player 0 opens the even games.
  PerSide<KeyValues> values_for(std::int64_t game) const {
    return {settings_for(game / 2, game % 2), settings_for(game / 2, 1 - game % 2)};
  }
  /// Player 0 scored `half_points`, from 0 to 4, in the next pair.
  void add_pair(int half_points);

  const std::vector<Parameter>& parameters() const { return tuning_.parameters; }
  /// How many pairs, up to and including this one, may be under way at once.
  std::int64_t lag_at(std::int64_t pair) const;
  /// The best guess at a parameter so far, rounded.
  double found(std::size_t index) const;
  /// All of those, as settings of the player.
  KeyValues settings_found() const;
  const Point& now() const { return now_; }
  /// From the start to now, thinned to at most about five hundred points.
  std::vector<Point> path() const { return path_.up_to(now_); }

 private:
  KeyValues settings_for(std::int64_t pair, std::int64_t player) const;
  /// How many pairs the estimates that a pair starts from have taken in.
  std::int64_t basis_of(std::int64_t pair) const;
  double step_of(const Parameter& parameter, std::int64_t pair) const;
  double rate_of(const Parameter& parameter, std::int64_t pair) const;

  Tuning tuning_;
  std::vector<std::uint64_t> seeds_;  // one for each parameter
  Point now_;
  std::deque<Values> recent_;  // the estimates that pairs still to come start from, up to now
  ThinnedPath<Point, 500> path_;
};

}  // namespace ply
