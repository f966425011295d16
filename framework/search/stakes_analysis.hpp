#pragma once

// What players of a game with Stakes want to know beside a search's lines.

#include <plyboard/search/searcher.hpp>

#include "search/rollout.hpp"

namespace ply {

/// Equities are for the mover, at the present stake.
struct Outlook {
  Move move{};
  double equity = 0;
  Odds odds{};
  std::int64_t games = 0;  ///< that were rolled out for it, if any, and their standard errors
  double equity_error = 0;
  double wins_error = 0;
};

/// For the side that may raise the stake, or has.
struct StakeEquities {
  double kept = 0;
  double accepted = 0;
  double declined = 1;
};

struct StakesAnalysis {
  std::vector<Outlook> lines{};
  std::optional<StakeEquities> stake{};

  /// Of a search of `state` that has ended. `searcher` made the report, with those `weights`.
  static StakesAnalysis of(const State& state, const SearchReport& report, Searcher& searcher,
                           const std::string& weights = "default");
  /// Quickly, for a search that goes on. It has no `stake`.
  static StakesAnalysis so_far(const State& state, const SearchReport& report);

  /// Replaces its figures with those of rollouts, and sorts its lines again. False if it was
  /// stopped, and then it is as it was. `progress` is given the share that is done.
  bool roll_out(const State& state, const RolloutSettings& settings, const std::stop_token& stop,
                const std::function<void(double)>& progress);

  /// A table, and what the stake's three equities advise.
  std::string text(const State& state) const;
};

/// How many lines are worth showing of such a game.
inline constexpr int usual_candidates = 5;

}  // namespace ply
