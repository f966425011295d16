#include <plyboard/toolkit/control.hpp>

#include <algorithm>

namespace ply::toolkit {

namespace {
constexpr std::uint64_t nodes_between_checks = 512;
constexpr std::uint64_t nodes_for_a_first_move = 5000;
}  // namespace

SearchControl::SearchControl(const SearchLimits& limits, std::stop_token stop,
                             const SearchParams& params)
    : limits_(limits), stop_(std::move(stop)), budget_(TimeBudget::of(limits, params)) {}

std::uint64_t SearchControl::allowance() {
  if (finished_) return 0;
  const std::uint64_t searched = nodes();
  if (!have_move_ && searched < nodes_for_a_first_move) return 1;
  if (stop_.stop_requested() || time_charged() >= budget_.hard) return 0;
  if (!limits_.nodes) return nodes_between_checks;
  return std::min(nodes_between_checks, *limits_.nodes - std::min(searched, *limits_.nodes));
}

Duration SearchControl::elapsed() const {
  return std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - start_);
}

Duration SearchControl::time_charged() {
  const Duration so_far = elapsed();
  if (limits_.pondering == nullptr || !*limits_.pondering) return so_far - time_pondered_.load();
  time_pondered_ = so_far;
  return Duration::min();
}

void NodeMeter::start(SearchControl& control) {
  *this = NodeMeter();
  control_ = &control;
}

void NodeMeter::flush() {
  control_->add_nodes(nodes_ - flushed_);
  flushed_ = nodes_;
}

void NodeMeter::check() {
  if (stopped_) return;
  flush();
  next_check_ = nodes_ + control_->allowance();
  stopped_ = next_check_ == nodes_;
}

}  // namespace ply::toolkit
