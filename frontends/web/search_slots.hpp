#pragma once

#include <condition_variable>
#include <list>
#include <mutex>

namespace ply::web {

/// For a thread that will search: lets the browser and the network go first from now on.
void lower_thread_priority();

/// Lets only so many searches run at once. The rest wait their turn, in order.
class SearchSlots {
 public:
  explicit SearchSlots(int count) : count_(count) {}

  /// The right to search, for as long as it lives.
  class Slot {
   public:
    /// Waits. It also returns once stopped, for a search that will then stop too.
    Slot(SearchSlots& slots, const std::stop_token& stop);
    Slot(const Slot&) = delete;
    Slot& operator=(const Slot&) = delete;
    ~Slot();

   private:
    SearchSlots& slots_;
    std::list<const Slot*>::iterator place_;
  };

 private:
  int count_;
  std::mutex mutex_;
  std::condition_variable_any freed_;
  std::list<const Slot*> queue_;  // the first `count_` are searching
};

}  // namespace ply::web
