#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>

#include <plyboard/detail/value.hpp>

namespace ply::detail {

enum class Bound : std::uint8_t { none, upper, lower, exact };

/// What a search learnt about one position.
struct HashEntry {
  // As an aggregate with a bit-field of an enum, g++ 12 cannot build it from {}.
  constexpr HashEntry() {}  // NOLINT(modernize-use-equals-default)

  static constexpr int deepest = 127;

  std::uint16_t move = 0;  ///< a fingerprint
  std::int16_t value = 0;  ///< a forced end counts from this position, not from the root
  std::int16_t evaluation = no_value;
  std::uint8_t depth : 7 = 0;
  bool was_best : 1 = false;  ///< it has been on a best line
  Bound bound : 2 = Bound::none;
  bool has_move : 1 = false;
  bool solved : 1 = false;  ///< every line ran to the end of the game, so depth does not matter
  std::uint8_t generation : 4 = 0;

  Value value_at(int ply) const {
    return is_decisive(value) ? value + (value > 0 ? -ply : ply) : value;
  }
  void set_value(Value found, int ply) {
    value =
        static_cast<std::int16_t>(is_decisive(found) ? found + (found > 0 ? ply : -ply) : found);
  }
  bool settles(Window window, int ply) const {
    return bound == Bound::exact || (bound == Bound::lower && value_at(ply) >= window.beta) ||
           (bound == Bound::upper && value_at(ply) <= window.alpha);
  }
};

/// The transposition table. Threads share it without locks: a slot holds its key XOR its data, so
/// a torn write reads as a miss.
class HashTable {
 public:
  /// Throws InputError if the memory is not to be had.
  explicit HashTable(std::size_t mebibytes);

  /// Also makes the system hand over the memory now, and not on the clock of the first move.
  void clear();
  /// Makes older entries the first to be replaced.
  void begin_search() { generation_ = (generation_ + 1) % generations; }

  /// Whether the present search wrote it, or one so long ago that it cannot be told from that.
  bool is_fresh(HashEntry entry) const { return entry.generation == generation_; }

  /// The thousandths of a sample of the table that the present search has written.
  int fullness() const;

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&bucket_of(key)); }

  /// A miss has Bound::none.
  HashEntry probe(std::uint64_t key) const {
    for (Slot& slot : bucket_of(key).slots) {
      const std::uint64_t data = load(slot.data);
      if ((load(slot.check) ^ data) == key) return std::bit_cast<HashEntry>(data);
    }
    return {};
  }

  void store(std::uint64_t key, HashEntry entry) {
    Slot* victim = nullptr;
    int least_worth = 1 << 30;
    for (Slot& slot : bucket_of(key).slots) {
      const std::uint64_t data = load(slot.data);
      const auto old = std::bit_cast<HashEntry>(data);
      if ((load(slot.check) ^ data) == key) {
        if (outranks(old, entry)) return;
        if (!entry.has_move) entry.move = old.move, entry.has_move = old.has_move;
        victim = &slot;
        break;
      }
      if (const int worth = worth_of(old); worth < least_worth) least_worth = worth, victim = &slot;
    }
    entry.generation = generation_;
    const auto data = std::bit_cast<std::uint64_t>(entry);
    std::atomic_ref(victim->data).store(data, std::memory_order_relaxed);
    std::atomic_ref(victim->check).store(key ^ data, std::memory_order_relaxed);
  }

 private:
  struct Slot {
    std::uint64_t check;
    std::uint64_t data;
  };
  struct alignas(64) Bucket {
    std::array<Slot, 4> slots;
  };
  struct Unmap {
    std::size_t bytes;
    void operator()(Bucket* buckets) const;
  };

  static std::uint64_t load(std::uint64_t& word) {
    return std::atomic_ref(word).load(std::memory_order_relaxed);
  }

  static constexpr int generations = 16;

  bool outranks(HashEntry old, HashEntry entry) const {
    constexpr int much_deeper = 4;
    if (entry.bound == Bound::none) return true;  // it has only the evaluation
    return old.generation == generation_ && old.depth >= entry.depth + much_deeper &&
           entry.bound != Bound::exact && !entry.solved;
  }

  int worth_of(HashEntry entry) const {
    if (entry.bound == Bound::none) return -(1 << 20);
    return entry.depth - 4 * ((generations + generation_ - entry.generation) % generations);
  }

  // Multiplied first, because a small game's hash may be just its bits.
  Bucket& bucket_of(std::uint64_t key) const {
    return buckets_.get()[(static_cast<__uint128_t>(key * 0x9e3779b97f4a7c15) * size_) >> 64];
  }

  std::size_t size_;
  std::unique_ptr<Bucket, Unmap> buckets_;
  std::uint8_t generation_ = 0;
};

}  // namespace ply::detail
