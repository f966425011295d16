#pragma once

#include "match/round.hpp"
#include "match/schedule.hpp"

namespace ply {

/// The rounds of a Swiss or knockout tournament. Each is paired when all games before it are in,
/// from their results alone, so no order of arrival and no interruption can change it.
class Tournament {
 public:
  /// Puts the first round into `schedule`.
  Tournament(int players, const Plan& plan, Schedule& schedule);

  /// Takes a game's result. After the last of a round, it schedules tie-breaks or the next round.
  void add(const Fixture& fixture, std::optional<Side> winner, Schedule& schedule);

  /// Those that have been paired.
  const std::vector<Round>& rounds() const { return rounds_; }
  int planned_rounds() const;
  bool is_over() const { return games_left_ == 0; }
  /// Whether a match is over, with no tie-break to come.
  bool is_settled(const Encounter& match) const {
    return match.is_over() && !needs_tiebreak(match);
  }
  /// All players, best first.
  std::vector<int> ranking() const;

 private:
  static constexpr int games_in_a_tiebreak = 2;

  bool needs_tiebreak(const Encounter& match) const;
  void start_round(Schedule& schedule);
  /// Gives `games` more to each match of the last round that is `wanted`.
  void schedule_games(Schedule& schedule, std::int64_t games, const auto& wanted);

  int players_;
  Plan plan_;
  std::int64_t games_;  // of a match
  std::vector<Round> rounds_;
  std::vector<int> boards_;  // each player's place in the last round
  std::int64_t games_left_ = 0;
};

}  // namespace ply
