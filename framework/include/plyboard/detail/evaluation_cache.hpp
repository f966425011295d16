#pragma once

#include <cstdint>
#include <vector>

#include <plyboard/base/random.hpp>

namespace ply::detail {

/// One thread's latest evaluations, few enough to stay near the processor.
class EvaluationCache {
 public:
  /// `evaluate` must give a value that fits in 16 bits.
  template <class Evaluate>
  int get(std::uint64_t hash, const Evaluate& evaluate) {
    if (entries_.empty()) entries_.resize(size);
    hash = mix(hash);  // a game's may differ in a few bits only
    std::uint64_t& entry = entries_[hash % size];
    // The marker tells an entry from an empty one.
    const std::uint64_t check = (hash | marker) & ~(marker - 1);
    if ((entry ^ check) >= marker) entry = check | static_cast<std::uint16_t>(evaluate());
    return static_cast<std::int16_t>(entry);
  }

  void forget() { entries_.clear(); }

 private:
  static constexpr std::uint64_t marker = 1 << 16;
  static constexpr std::size_t size = 1 << 15;

  std::vector<std::uint64_t> entries_;
};

}  // namespace ply::detail
