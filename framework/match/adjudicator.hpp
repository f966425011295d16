#pragma once

#include "play/observer.hpp"

namespace ply {

/// Holds once the players' scores have met the threshold for `moves` moves each in a row.
struct ScoreRule {
  int score = 0;
  int moves = 0;
  int after = 0;          ///< moves each that must have been played first
  bool two_sided = true;  ///< or else the loser's own scores are enough to resign on
};

/// Which verdicts of the endgame tables end a game.
struct TableLimits {
  std::optional<int> pieces{};  ///< the most on the board
  bool wins = true;
  bool draws = true;
  bool move_limit = true;  ///< a win that takes too long, as under the fifty-move rule, is a draw
};

struct AdjudicationRules {
  std::optional<ScoreRule> draw{};
  std::optional<ScoreRule> resign{};
  std::optional<int> max_moves{};                          ///< each, after the opening
  std::shared_ptr<const detail::Tablebases> tablebases{};  ///< may be null
  std::string tablebase_folders{};                         ///< that those were opened from
  TableLimits table_limits{};
};

/// Ends games whose result is no longer in doubt. A move with no exact score starts the count anew.
class Adjudicator final : public Observer {
 public:
  explicit Adjudicator(AdjudicationRules rules) : rules_(std::move(rules)) {}

  void move_played(const State& before, const PlayedMove& played) override;
  std::optional<GameResult> verdict(const State& state) const;

 private:
  std::optional<Prospect> prospect_by_tables(const State& state) const;
  bool holds(const std::optional<ScoreRule>& rule, const PerSide<int>& streaks) const;

  AdjudicationRules rules_;
  int plies_ = 0;
  PerSide<int> level_;            // by who said so
  PerSide<PerSide<int>> losing_;  // by who is losing, then by who said so
};

}  // namespace ply
