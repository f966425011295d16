#include "web/search_slots.hpp"

#include <sys/resource.h>
#include <unistd.h>

namespace ply::web {

void lower_thread_priority() { ::setpriority(PRIO_PROCESS, ::gettid(), 10); }

SearchSlots::Slot::Slot(SearchSlots& slots, const std::stop_token& stop) : slots_(slots) {
  std::unique_lock lock(slots.mutex_);
  place_ = slots.queue_.insert(slots.queue_.end(), this);
  slots.freed_.wait(lock, stop,
                    [&] { return std::distance(slots.queue_.begin(), place_) < slots.count_; });
}

SearchSlots::Slot::~Slot() {
  const std::lock_guard lock(slots_.mutex_);
  slots_.queue_.erase(place_);
  slots_.freed_.notify_all();
}

}  // namespace ply::web
