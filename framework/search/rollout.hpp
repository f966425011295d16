#pragma once

// Rollouts: a position of a game with Stakes is played to its end many times.

#include <atomic>
#include <stop_token>

#include "search/stakes_judge.hpp"

namespace ply {

struct RolloutSettings {
  std::int64_t games = 0;
  int threads = 1;
  /// Positions that are rolled out with one seed get the same dice, which sharpens a comparison.
  std::uint64_t seed = 0;
  std::string weights = "default";
};

struct Rollout {
  std::int64_t games = 0;
  Prospects mean{};
  double worth_error = 0;  ///< standard errors, of the worth and of the chances of winning
  double wins_error = 0;
};

/// The same with any number of threads. `progress` is told how many games are done, on the calling
/// thread. If it is stopped, it has fewer games. Throws InputError.
Rollout roll_out(const State& state, const RolloutSettings& settings, const std::stop_token& stop,
                 const std::function<void(std::int64_t)>& progress = {});

}  // namespace ply
