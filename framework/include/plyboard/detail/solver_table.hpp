#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory>

#include <plyboard/detail/solver.hpp>

namespace ply::detail {

/// What has been proved about the distance to one side's win from one position.
struct Proof {
  std::uint64_t key = 0;
  std::uint16_t at_least = 0;
  std::uint16_t at_most = never;
  std::uint16_t move = 0;  ///< a fingerprint
  bool has_move = false;
  std::uint8_t effort = 0;  ///< the bits in the count of nodes that it took; 0 in a free slot
};

/// The solver's memory. It starts small and grows as it fills, so an easy position costs nothing.
class SolverTable {
 public:
  explicit SolverTable(std::size_t most_mebibytes);

  void clear();
  void prefetch(std::uint64_t key) const { __builtin_prefetch(&bucket_of(key)); }

  /// A miss is a proof of nothing.
  Proof find(std::uint64_t key) const {
    for (const Proof& proof : bucket_of(key).proofs) {
      if (proof.key == key) return proof;
    }
    return {.key = key};
  }

  void store(const Proof& proof) {
    place(proof);
    if (filled_ > grow_at_) [[unlikely]] {
      grow();
    }
  }

 private:
  struct alignas(64) Bucket {
    std::array<Proof, 4> proofs;
  };
  struct Free {
    void operator()(Bucket* buckets) const { std::free(buckets); }
  };
  using Buckets = std::unique_ptr<Bucket, Free>;

  /// Null if the memory is not to be had.
  static Buckets allocate(std::size_t count);
  void adopt(Buckets buckets, std::size_t count);
  void grow();

  // The proof that is cheapest to redo makes way.
  void place(const Proof& proof) {
    Bucket& bucket = bucket_of(proof.key);
    Proof* victim = bucket.proofs.data();
    for (Proof& slot : bucket.proofs) {
      if (slot.key == proof.key) {
        victim = &slot;
        break;
      }
      if (slot.effort < victim->effort) victim = &slot;
    }
    if (victim->effort == 0) ++filled_;
    *victim = proof;
  }

  // Multiplied first, because a small game's hash may be just its bits.
  Bucket& bucket_of(std::uint64_t key) const {
    return buckets_.get()[(static_cast<__uint128_t>(key * 0x9e3779b97f4a7c15) * size_) >> 64];
  }

  std::size_t most_buckets_;
  Buckets buckets_;
  std::size_t size_ = 0;
  std::size_t filled_ = 0;
  std::size_t grow_at_ = 0;
};

}  // namespace ply::detail
