// The match equity table, from the end of a match backwards. Each entry is the worth of a level
// game, given the entries for the scores that it can lead to.

#include "match_equity.hpp"

#include <functional>

#include "cube_model.hpp"

namespace backgammon {

namespace {

/// Between equal players, about 28 games in a hundred end in a gammon and one in a backgammon.
constexpr ply::Odds level_game{.wins = {{0.5, 0.14, 0.005}, {0.5, 0.14, 0.005}}};

/// A level game has many turns in which to find the moment for a double.
constexpr double efficiency_from_the_start = 0.85;

/// After the Crawford game the trailer doubles at once. If it needs an even number of points, the
/// leader may drop once at no cost, and so escapes a bad opening roll.
constexpr double left_by_a_free_drop = 0.975;

class MatchEquities {
 public:
  explicit MatchEquities(bool has_cube) : has_cube_(has_cube) {
    for (int away = 1; away <= longest_match; ++away) fill_after_crawford(away);
    for (int own = 1; own <= longest_match; ++own) {
      for (int other = 1; other < own; ++other) fill(own, other);
    }
  }

  double payoff(const Stakes& stakes, Side winner, int points) const {
    const int own = stakes.away(winner) - points;
    const int other = stakes.away(opponent(winner));
    if (own <= 0) return 1;
    if (!has_cube_ || !stakes.has_match_point()) return table_[own][other];
    return after_crawford_[own];
  }

 private:
  void fill_after_crawford(int away) {
    const auto& [wins, gammons, triples] = level_game.wins.first;
    const auto chances = [this](int left) {
      return left <= 0 ? 1 : (1 + after_crawford_[left]) / 2;
    };
    const double doubled = (wins - gammons) * chances(away - 2) +
                           (gammons - triples) * chances(away - 4) + triples * chances(away - 6);
    after_crawford_[away] = 2 * doubled * (away % 2 == 0 ? left_by_a_free_drop : 1) - 1;
  }

  void fill(int own, int other) {
    Stakes stakes{.has_cube = has_cube_,
                  .length = longest_match,
                  .score = {longest_match - own, longest_match - other}};
    stakes.crawford = stakes.has_match_point();
    table_[own][other] = CubeModel(stakes, level_game, efficiency_from_the_start,
                                   std::bind_front(&MatchEquities::payoff, this, stakes))
                             .worth(white, 1, {});
    table_[other][own] = -table_[own][other];
  }

  using Row = std::array<double, longest_match + 1>;

  bool has_cube_;
  Row after_crawford_{};                        // for the trailer, by the points that it needs
  std::array<Row, longest_match + 1> table_{};  // by the points that each needs; 1 is at Crawford
};

}  // namespace

double payoff(const Stakes& stakes, Side winner, int points) {
  if (!stakes.is_match()) return points;
  static const MatchEquities with_cube(true);
  static const MatchEquities without_cube(false);
  return (stakes.has_cube ? with_cube : without_cube).payoff(stakes, winner, points);
}

}  // namespace backgammon
