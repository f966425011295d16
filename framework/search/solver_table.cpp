#include <plyboard/detail/solver_table.hpp>

#include <sys/mman.h>

#include <algorithm>
#include <limits>
#include <new>
#include <span>

namespace ply::detail {

namespace {

constexpr std::size_t first_size = 2048;  // buckets
constexpr std::size_t growth = 4;
constexpr std::size_t huge_page = std::size_t{2} << 20;
constexpr std::size_t no_more_growth = std::numeric_limits<std::size_t>::max();

}  // namespace

SolverTable::SolverTable(std::size_t most_mebibytes)
    : most_buckets_(std::max(first_size, (most_mebibytes << 20) / sizeof(Bucket))) {
  clear();
}

void SolverTable::clear() {
  Buckets fresh = allocate(first_size);
  if (!fresh) throw std::bad_alloc();
  adopt(std::move(fresh), first_size);
}

SolverTable::Buckets SolverTable::allocate(std::size_t count) {
  const std::size_t bytes = count * sizeof(Bucket);
  const std::size_t alignment = bytes % huge_page == 0 ? huge_page : alignof(Bucket);
  Buckets buckets(static_cast<Bucket*>(std::aligned_alloc(alignment, bytes)));
  if (!buckets) return nullptr;
  if (alignment == huge_page) ::madvise(buckets.get(), bytes, MADV_HUGEPAGE);
  std::uninitialized_fill_n(buckets.get(), count, Bucket{});
  return buckets;
}

void SolverTable::adopt(Buckets buckets, std::size_t count) {
  buckets_ = std::move(buckets);
  size_ = count;
  filled_ = 0;
  // Only when all but full: staying in the processor's cache is worth losing some cheap proofs.
  const std::size_t slots = count * Bucket{}.proofs.size();
  grow_at_ = count < most_buckets_ ? slots - slots / 32 : no_more_growth;
}

void SolverTable::grow() {
  const std::size_t count = std::min(size_ * growth, most_buckets_);
  Buckets larger = allocate(count);
  if (!larger) {
    grow_at_ = no_more_growth;
    return;
  }
  const Buckets old = std::move(buckets_);
  const std::span<const Bucket> known(old.get(), size_);
  adopt(std::move(larger), count);
  for (const Bucket& bucket : known) {
    for (const Proof& proof : bucket.proofs) {
      if (proof.effort != 0) place(proof);
    }
  }
}

}  // namespace ply::detail
