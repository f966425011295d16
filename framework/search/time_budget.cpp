#include <plyboard/toolkit/control.hpp>

#include <algorithm>

namespace ply::toolkit {

namespace {

// Kept back, so that a busy machine's pauses do not lose the game. A machine that is held to a
// quota stops for 100 ms at a time, and may do so twice before increments refill the clock.
constexpr Duration reserve = std::chrono::milliseconds(300);

TimeBudget share_of(const ClockReading& clock, const SearchParams& params) {
  const Duration remaining = std::max(clock.remaining, Duration::zero());
  const Duration usable = remaining - std::min(reserve, remaining * 15 / 16);
  const int moves = clock.moves_to_go > 0 ? std::min(clock.moves_to_go, params.expected_moves)
                                          : params.expected_moves;
  const Duration share =
      usable / moves + std::max(clock.increment, Duration::zero()) * params.time_increment / 100;
  const Duration hard =
      std::min(share * params.time_hard / 100, moves == 1 ? usable * 4 / 5 : usable / 2);
  // The iteration under way at the soft limit takes some time yet.
  return {.soft = std::min(share * params.time_soft / 100, hard / 2), .hard = hard};
}

}  // namespace

TimeBudget TimeBudget::of(const SearchLimits& limits, const SearchParams& params) {
  TimeBudget budget = limits.clock ? share_of(*limits.clock, params) : TimeBudget{};
  if (limits.movetime) budget.hard = std::min(budget.hard, *limits.movetime);
  return budget;
}

}  // namespace ply::toolkit
