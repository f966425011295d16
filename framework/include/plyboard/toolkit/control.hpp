#pragma once

// Time and stop control: keeping a search to its limits.

#include <atomic>

#include <plyboard/search/params.hpp>
#include <plyboard/search/searcher.hpp>

namespace ply::toolkit {

/// How long to think about one move.
struct TimeBudget {
  Duration soft = Duration::max();  ///< past this, start nothing new
  Duration hard = Duration::max();  ///< past this, stop at once

  static TimeBudget of(const SearchLimits& limits, const SearchParams& params = {});
};

/// Holds one search to its limits. All of its threads may call any member.
class SearchControl {
 public:
  /// `limits` must outlive this.
  SearchControl(const SearchLimits& limits, std::stop_token stop, const SearchParams& params = {});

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

/// Counts one thread's nodes, and now and then asks whether to go on.
class NodeMeter {
 public:
  void start(SearchControl& control);

  /// Counts a node, unless the search must unwind.
  bool admit() {
    if (nodes_ == next_check_) [[unlikely]] {
      check();
      if (stopped_) return false;
    }
    ++nodes_;
    return true;
  }
  bool stopped() const { return stopped_; }
  std::uint64_t nodes() const { return nodes_; }
  /// Adds the nodes counted since the last time to the search's total.
  void flush();

 private:
  void check();

  SearchControl* control_ = nullptr;
  std::uint64_t nodes_ = 0;
  std::uint64_t flushed_ = 0;
  std::uint64_t next_check_ = 0;
  bool stopped_ = false;
};

}  // namespace ply::toolkit
