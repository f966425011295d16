#pragma once

#include <atomic>

#include <plyboard/search/searcher.hpp>

#include "search/time_budget.hpp"

namespace ply::detail {

/// Holds one search to its limits. All of its threads may call any member.
class SearchControl {
 public:
  SearchControl(const SearchLimits& limits, std::stop_token stop, int expected_moves);

  void add_nodes(std::uint64_t count) { nodes_.fetch_add(count, std::memory_order_relaxed); }
  /// How many nodes a thread may search before it asks again; 0 tells it to stop.
  std::uint64_t allowance();
  /// `stretch` is how much of the usual time this move deserves.
  bool past_soft_limit(double stretch = 1) {
    return budget_.soft != Duration::max() && time_charged() >= budget_.soft * stretch;
  }

  /// Until this is called the limits bend a little, so that the move is better than a guess.
  void have_move() { have_move_ = true; }
  void finish() { finished_ = true; }

  std::uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }
  Duration elapsed() const;

 private:
  Duration time_charged();

  const SearchLimits& limits_;
  std::stop_token stop_;
  TimeBudget budget_;
  Instant start_ = std::chrono::steady_clock::now();
  std::atomic<Duration> time_pondered_{};
  std::atomic<std::uint64_t> nodes_ = 0;
  std::atomic<bool> have_move_ = false;
  std::atomic<bool> finished_ = false;
};

}  // namespace ply::detail
