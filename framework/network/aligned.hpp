#pragma once

#include <new>
#include <vector>

namespace ply {

/// Starts each block on a cache line, which suits the widest vectors too.
template <class T>
struct LineAllocator {
  using value_type = T;
  static constexpr std::align_val_t line{64};

  LineAllocator() = default;
  template <class U>
  explicit LineAllocator(const LineAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(operator new(count * sizeof(T), line)); }
  void deallocate(T* block, std::size_t /*count*/) { operator delete(block, line); }
  bool operator==(const LineAllocator&) const = default;
};

template <class T>
using Aligned = std::vector<T, LineAllocator<T>>;

}  // namespace ply
