#include "retrograde/table_work.hpp"

#include <atomic>
#include <future>
#include <vector>

namespace ply {

void TableWork::share(std::uint64_t count, std::uint64_t step,
                      const std::function<void(std::uint64_t, std::uint64_t)>& work) const {
  std::atomic<std::uint64_t> next = 0;
  const auto take_ranges = [&] {
    try {
      for (std::uint64_t begin = 0; (begin = next.fetch_add(step)) < count;) {
        if (stop.stop_requested()) throw TableWorkStopped();
        work(begin, std::min(begin + step, count));
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> helpers;
  for (int thread = 1; thread < threads && thread * step < count; ++thread)
    helpers.push_back(std::async(std::launch::async, take_ranges));
  take_ranges();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace ply
