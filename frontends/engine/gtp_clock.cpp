#include "engine/gtp_clock.hpp"

namespace ply::engine {

void GtpClock::set(Duration main, Duration period, int stones) {
  const bool has_period = period > Duration::zero();
  period_ = has_period && stones > 0 ? std::optional(Allowance{period, stones}) : std::nullopt;
  first_ = period_ || (!has_period && main > Duration::zero()) ? std::optional(Allowance{main})
                                                               : std::nullopt;
  new_game();
}

// The protocol has only whole seconds. Hosts may round up, and some never say less than one, so
// within the last of those seconds the engine's own count is the better guide.
void GtpClock::set_left(Side side, Duration time, int stones) {
  constexpr Duration second = std::chrono::seconds(1);
  const std::optional<Allowance>& own = left_[side];
  const bool is_rounded_up = own && own->stones == stones && own->time < time &&
                             (time - own->time < second || time <= second);
  if (!is_rounded_up) left_[side] = {time, stones};
}

SearchLimits GtpClock::limits(const Core& core, Side side) const {
  SearchLimits limits;
  if (!left_[side]) return limits;
  const auto [time, stones] = *left_[side];
  if (stones > 0) {
    limits.movetime = core.safely_within(time / stones);
  } else if (period_) {
    core.limit_to_byoyomi(limits, time, period_->time / period_->stones);
  } else {
    limits.clock = {time};
  }
  return limits;
}

void GtpClock::charge(Side side, Duration spent) {
  if (!left_[side]) return;
  Allowance& left = *left_[side];
  left.time -= spent;
  if (!period_) return;
  if (left.stones == 0 && left.time < Duration::zero())
    left = {period_->time + left.time, period_->stones};
  if (left.stones == 1) {
    left = *period_;
  } else if (left.stones > 1) {
    --left.stones;
  }
}

}  // namespace ply::engine
