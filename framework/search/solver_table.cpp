#include <plyboard/detail/solver_table.hpp>

#include <sys/mman.h>

#include <new>
#include <span>
#include <utility>

namespace ply::detail {

namespace {

constexpr std::size_t first_size = 2048;  // buckets
constexpr std::size_t huge_page = std::size_t{2} << 20;

}  // namespace

SolverTable::SolverTable(std::size_t most_mebibytes)
    : most_buckets_(std::max(first_size, (most_mebibytes << 20) / sizeof(Bucket))) {
  grow(first_size);
  if (!buckets_) throw std::bad_alloc();
}

void SolverTable::grow_in_full() {
  if (room_ != no_more_growth) grow(most_buckets_);
}

void SolverTable::grow(std::size_t count) {
  count = std::min(count, most_buckets_);
  const std::size_t bytes = count * sizeof(Bucket);
  const std::size_t alignment = bytes % huge_page == 0 ? huge_page : alignof(Bucket);
  decltype(buckets_) larger(static_cast<Bucket*>(std::aligned_alloc(alignment, bytes)));
  room_ = no_more_growth;
  if (!larger) return;
  if (alignment == huge_page) ::madvise(larger.get(), bytes, MADV_HUGEPAGE);
  std::uninitialized_value_construct_n(larger.get(), count);

  const decltype(buckets_) old = std::exchange(buckets_, std::move(larger));
  std::size_t filled = 0;
  for (const Bucket& bucket : std::span(old.get(), std::exchange(size_, count))) {
    for (const Slot& slot : bucket.slots) {
      const std::uint64_t bits = slot.bits.load(relaxed);
      if (bits != 0 && place(slot.check.load(relaxed) ^ bits, std::bit_cast<Proof>(bits))) ++filled;
    }
  }
  // Only when all but full: staying in the processor's cache is worth losing some cheap proofs.
  const std::size_t slots = count * Bucket{}.slots.size();
  if (count < most_buckets_) room_ = slots - slots / 32 - filled;
}

}  // namespace ply::detail
