#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <stop_token>

namespace ply {

/// Thrown out of the work once it has been asked to stop.
struct TableWorkStopped : std::exception {};

/// The threads that make tables.
struct TableWork {
  int threads = 1;
  std::stop_token stop{};

  /// Calls `work(begin, end)` for ranges of `step` that make up 0 to `count`, in any order and on
  /// any thread. Passes on what it throws.
  void share(std::uint64_t count, std::uint64_t step,
             const std::function<void(std::uint64_t, std::uint64_t)>& work) const;
};

}  // namespace ply
