#pragma once

#include <algorithm>
#include <chrono>
#include <map>
#include <string>

namespace ply::web {

/// A leaky bucket for each client. For one thread.
class RateLimit {
 public:
  using Clock = std::chrono::steady_clock;

  RateLimit(int per_second, int burst)
      : period_(Clock::duration(std::chrono::seconds(1)) / per_second), burst_(burst) {}

  /// Counts a request, unless the client has made too many.
  bool admits(const std::string& client, Clock::time_point now) {
    if (now > next_sweep_) {
      std::erase_if(empty_at_, [now](const auto& bucket) { return bucket.second < now; });
      next_sweep_ = now + burst_ * period_;
    }
    Clock::time_point& empty_at = empty_at_[client];
    if (empty_at >= now + burst_ * period_) return false;
    empty_at = std::max(empty_at, now) + period_;
    return true;
  }

 private:
  Clock::duration period_;
  int burst_;
  std::map<std::string, Clock::time_point> empty_at_;
  Clock::time_point next_sweep_{};
};

}  // namespace ply::web
