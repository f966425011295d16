#include "engine/xboard_clock.hpp"

#include <algorithm>

#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>
#include <plyboard/toolkit/control.hpp>

namespace ply::engine {

namespace {

template <class T>
T or_bad_argument(const std::optional<T>& value) {
  if (!value) throw InputError("bad argument");
  return *value;
}

std::int64_t clamped_number(std::string_view text, std::int64_t least, std::int64_t most) {
  return std::clamp(or_bad_argument(parse_integer(text)), least, most);
}

}  // namespace

// The base is in minutes or in minutes and seconds, and the protocol lets anything follow it.
void XboardClock::set_level(protocol::Words arguments, std::size_t plies) {
  if (arguments.size() != 3) throw InputError("it needs moves, minutes and increment");
  const std::string_view base =
      arguments[1].substr(0, arguments[1].find_first_not_of("0123456789:."));
  const std::size_t colon = base.find(':');
  const Duration seconds = colon == std::string_view::npos
                               ? Duration{}
                               : or_bad_argument(parse_time(base.substr(colon + 1)));
  control_ = TimeControl{or_bad_argument(parse_time(base.substr(0, colon))) * 60 + seconds,
                         or_bad_argument(parse_time(arguments[2])),
                         static_cast<int>(clamped_number(arguments[0], 0, 100'000))};
  first_ply_ = plies;
  remaining_ = control_->base;
  time_for_a_move_.reset();
}

void XboardClock::set_time_for_a_move(std::string_view seconds) {
  time_for_a_move_ = or_bad_argument(parse_time(seconds));
}

void XboardClock::set_depth(std::string_view plies) {
  depth_ = static_cast<int>(clamped_number(plies, 1, 1000));
}

void XboardClock::set_node_rate(std::string_view nodes_a_second) {
  node_rate_ = clamped_number(nodes_a_second, 0, 1'000'000'000);
}

void XboardClock::set_remaining(std::string_view centiseconds) {
  remaining_ = std::chrono::milliseconds(10 * clamped_number(centiseconds, 0, 10'000'000'000));
}

void XboardClock::new_game() {
  remaining_ = control_ ? std::optional(control_->base) : std::nullopt;
  first_ply_ = 0;
  depth_.reset();
  node_rate_ = 0;
}

int XboardClock::moves_to_go(std::size_t plies) const {
  if (!control_ || control_->moves == 0) return 0;
  const auto made = static_cast<int>((plies - std::min(plies, first_ply_)) / 2);
  return control_->moves - made % control_->moves;
}

SearchLimits XboardClock::limits(const Core& core, std::size_t plies) const {
  SearchLimits limits{.depth = depth_};
  if (time_for_a_move_) {
    limits.movetime = node_rate_ > 0 ? *time_for_a_move_ : core.safely_within(*time_for_a_move_);
  } else if (remaining_) {
    limits.clock = {*remaining_, control_ ? control_->increment : Duration{}, moves_to_go(plies)};
  }
  if (node_rate_ == 0 || (!limits.movetime && !limits.clock)) return limits;
  const auto budget = toolkit::TimeBudget::of(limits);
  const double nodes =
      seconds(std::min(budget.soft, budget.hard)) * static_cast<double>(node_rate_);
  return {.depth = depth_, .nodes = static_cast<std::uint64_t>(std::clamp(nodes, 1.0, 1e12))};
}

void XboardClock::charge(Duration spent, std::size_t plies) {
  if (!remaining_) return;
  *remaining_ -= spent;
  if (control_)
    *remaining_ += control_->increment + (moves_to_go(plies) == 1 ? control_->base : Duration{});
}

}  // namespace ply::engine
