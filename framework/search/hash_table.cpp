#include <plyboard/detail/hash_table.hpp>

#include <sys/mman.h>

#include <cstring>
#include <span>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>

namespace ply::detail {

// Mapped memory arrives zeroed, and costs nothing until it is touched.
HashTable::HashTable(std::size_t mebibytes)
    : size_((mebibytes << 20) / sizeof(Bucket)), buckets_(nullptr, Unmap{mebibytes << 20}) {
  const std::size_t bytes = mebibytes << 20;
  void* memory = ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) {
    throw InputError(fmt::format("there is no room for a hash table of {} MiB", mebibytes));
  }
  ::madvise(memory, bytes, MADV_HUGEPAGE);
  buckets_.reset(static_cast<Bucket*>(memory));
}

void HashTable::Unmap::operator()(Bucket* buckets) const { ::munmap(buckets, bytes); }

int HashTable::fullness() const {
  constexpr std::size_t sampled_buckets = 1000 / std::tuple_size_v<decltype(Bucket::slots)>;
  int written = 0;
  for (Bucket& bucket : std::span(buckets_.get(), sampled_buckets)) {
    for (Slot& slot : bucket.slots) {
      const std::uint64_t data = load(slot.data);
      if (data != 0 && std::bit_cast<HashEntry>(data).generation == generation_) ++written;
    }
  }
  return written;
}

void HashTable::clear() {
  std::memset(buckets_.get(), 0, size_ * sizeof(Bucket));
  generation_ = 0;
}

}  // namespace ply::detail
