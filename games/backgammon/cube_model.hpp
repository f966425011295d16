#pragma once

// Janowski's estimate of what a game is worth with the cube, from its odds without one. It blends
// two models. In one the cube is dead. In the other the chances drift without jumps, so that a side
// always doubles at the very point where its opponent would as soon drop as take.

#include <algorithm>

#include <plyboard/abilities/stakes.hpp>

#include "stakes.hpp"

namespace backgammon {

/// `Payoff` is called with a winner and its points, and gives what that is worth to the winner.
/// What one side gains the other loses.
template <class Payoff>
class CubeModel {
 public:
  /// `efficiency` is the share of the second model.
  CubeModel(const Stakes& stakes, const ply::Odds& odds, double efficiency, Payoff payoff)
      : stakes_(stakes), odds_(odds), efficiency_(efficiency), payoff_(std::move(payoff)) {}

  /// For `side`, with the cube as given and nobody about to turn it.
  double worth(Side side, int cube, std::optional<Side> owner) const {
    const Side other = opponent(side);
    const double wins = odds_.wins[side][0];
    const Point lost{0, -mean_win(other, cube)};
    const Point won{1, mean_win(side, cube)};
    const double dead = between(lost, won, wins);
    const bool doubles = owner != other && stakes_.has_use_for_cube(side, cube);
    const bool is_doubled = owner != side && stakes_.has_use_for_cube(other, cube);
    if (!doubles && !is_doubled) return dead;

    const Point low = is_doubled ? Point{1 - cash_point(other, cube), -payoff_(other, cube)} : lost;
    const Point high = doubles ? Point{cash_point(side, cube), payoff_(side, cube)} : won;
    const double live = wins < low.wins    ? between(lost, low, wins)
                        : wins > high.wins ? between(high, won, wins)
                                           : between(low, high, wins);
    return dead + efficiency_ * (live - dead);
  }

 private:
  struct Point {
    double wins;
    double worth;
  };

  static double between(Point one, Point other, double wins) {
    if (other.wins <= one.wins) return one.worth;
    return one.worth + (other.worth - one.worth) * (wins - one.wins) / (other.wins - one.wins);
  }

  double mean_win(Side side, int cube) const {
    const auto& [all, gammons, triples] = odds_.wins[side];
    const auto worth_of = [&](int grade) { return payoff_(side, stakes_.points_for(grade, cube)); };
    if (gammons <= 0 || all <= 0) return worth_of(single);
    return ((all - gammons) * worth_of(single) + (gammons - triples) * worth_of(gammon) +
            triples * worth_of(triple)) /
           all;
  }

  /// The chances of `side` at which its double is just dropped. Each redouble that is allowed for
  /// matters a quarter as much as the one before.
  double cash_point(Side side, int cube, int redoubles = 3) const {
    const Side taker = opponent(side);
    const Point low =
        redoubles > 0 && stakes_.has_use_for_cube(taker, 2 * cube)
            ? Point{1 - cash_point(taker, 2 * cube, redoubles - 1), -payoff_(taker, 2 * cube)}
            : Point{0, -mean_win(taker, 2 * cube)};
    const double share = (payoff_(side, cube) - low.worth) / (mean_win(side, 2 * cube) - low.worth);
    return low.wins + (1 - low.wins) * share;
  }

  const Stakes& stakes_;
  const ply::Odds& odds_;
  double efficiency_;
  Payoff payoff_;
};

/// How nearly a double comes at the best moment. A race changes by larger jumps.
inline constexpr double efficiency_with_contact = 0.68;
inline constexpr double efficiency_in_a_race = 0.62;

}  // namespace backgammon
