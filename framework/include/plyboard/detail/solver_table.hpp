#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <memory>

namespace ply::detail {

/// Plies until a side wins, if it hurries and its opponent holds out.
using Distance = int;

inline constexpr Distance never = 0xffff;

/// What has been proved of one position: bounds on the distance to a win, or on a margin.
struct Proof {
  std::uint16_t at_least = 0;
  std::uint16_t at_most = never;
  std::uint16_t move = 0;  ///< a fingerprint
  std::uint8_t has_move = 0;
  std::uint8_t effort = 0;  ///< the bits in the count of nodes that it took; 0 in a free slot
};

/// The solver's memory. It starts small and grows as it fills, so an easy position costs nothing.
/// Threads may share it once it has grown in full.
class SolverTable {
 public:
  explicit SolverTable(std::size_t most_mebibytes);

  void grow_in_full();
  void prefetch(std::uint64_t key) const { __builtin_prefetch(&bucket_of(key)); }

  /// A miss is a proof of nothing.
  Proof find(std::uint64_t key) const {
    for (const Slot& slot : bucket_of(key).slots) {
      const std::uint64_t bits = slot.bits.load(relaxed);
      if ((slot.check.load(relaxed) ^ bits) == key && bits != 0) return std::bit_cast<Proof>(bits);
    }
    return {};
  }

  void store(std::uint64_t key, Proof proof) {
    if (!place(key, proof) || room_ == no_more_growth) return;
    if (--room_ == 0) [[unlikely]] {
      grow(size_ * growth);
    }
  }

 private:
  static constexpr auto relaxed = std::memory_order_relaxed;
  static constexpr std::size_t growth = 4;
  static constexpr std::size_t no_more_growth = SIZE_MAX;

  /// `check` is the key mixed with the proof, so halves that two threads wrote match no key.
  struct Slot {
    std::atomic<std::uint64_t> check;
    std::atomic<std::uint64_t> bits;
  };
  struct alignas(64) Bucket {
    std::array<Slot, 4> slots;
  };
  struct Free {
    void operator()(Bucket* buckets) const { std::free(buckets); }
  };

  /// Stays as it is if the memory is not to be had.
  void grow(std::size_t count);

  // The proof that is cheapest to redo makes way. True if the slot was free.
  bool place(std::uint64_t key, Proof proof) {
    Bucket& bucket = bucket_of(key);
    Slot* victim = bucket.slots.data();
    int least_effort = INT32_MAX;
    for (Slot& slot : bucket.slots) {
      const std::uint64_t bits = slot.bits.load(relaxed);
      const int effort =
          (slot.check.load(relaxed) ^ bits) == key ? -1 : std::bit_cast<Proof>(bits).effort;
      victim = effort < least_effort ? &slot : victim;
      least_effort = std::min(effort, least_effort);
    }
    const auto bits = std::bit_cast<std::uint64_t>(proof);
    victim->check.store(key ^ bits, relaxed);
    victim->bits.store(bits, relaxed);
    return least_effort == 0;
  }

  // Multiplied first, because a small game's hash may be just its bits.
  Bucket& bucket_of(std::uint64_t key) const {
    return buckets_.get()[(static_cast<__uint128_t>(key * 0x9e3779b97f4a7c15) * size_) >> 64];
  }

  std::size_t most_buckets_;
  std::unique_ptr<Bucket, Free> buckets_;
  std::size_t size_ = 0;
  std::size_t room_ = 0;  // free slots to fill before it grows
};

}  // namespace ply::detail
