#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include <plyboard/detail/value.hpp>

namespace ply::detail {

/// The weighted mean of a chance node, rounded down, with Ballard's Star1 cut-offs: every value
/// lies within `limit` of zero, so the mean may leave the window before all outcomes are seen.
class Star1Mean {
 public:
  Star1Mean(Window window, std::int64_t total_weight, Value limit)
      : window_(window), total_(total_weight), unseen_(total_weight), limit_(limit) {}

  /// The values of the next outcome that would leave the mean undecided.
  Window window_for(int weight) const {
    const std::int64_t slack = (unseen_ - weight) * limit_;
    const std::int64_t low = floor_divide((window_.alpha + 1) * total_ - 1 - sum_ - slack, weight);
    const std::int64_t high = -floor_divide(sum_ - slack - window_.beta * total_, weight);
    return {static_cast<Value>(std::clamp<std::int64_t>(low, -limit_ - 1, limit_)),
            static_cast<Value>(std::clamp<std::int64_t>(high, -limit_, limit_ + 1))};
  }

  /// Returns the mean once it is known, or a bound on it outside the window.
  std::optional<Value> add(int weight, Value value) {
    sum_ += std::int64_t{weight} * value;
    unseen_ -= weight;
    const auto at_most = static_cast<Value>(floor_divide(sum_ + unseen_ * limit_, total_));
    const auto at_least = static_cast<Value>(floor_divide(sum_ - unseen_ * limit_, total_));
    if (at_most <= window_.alpha) return at_most;
    if (at_least >= window_.beta || unseen_ == 0) return at_least;
    return std::nullopt;
  }

 private:
  static std::int64_t floor_divide(std::int64_t dividend, std::int64_t divisor) {
    return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
  }

  Window window_;
  std::int64_t total_;
  std::int64_t unseen_;
  std::int64_t sum_ = 0;
  Value limit_;
};

}  // namespace ply::detail
