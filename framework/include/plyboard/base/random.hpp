#pragma once

#include <cstdint>

namespace ply {

/// Spreads every bit of `value` over the result, one to one. Good for building hashes.
constexpr std::uint64_t mix(std::uint64_t value) {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

/// Combines two values, in order. Also derives independent seeds from one.
constexpr std::uint64_t mix(std::uint64_t first, std::uint64_t second) {
  return mix(mix(first + 0x9e3779b97f4a7c15) + second);
}

/// SplitMix64. Unlike the standard distributions, a seed gives the same numbers everywhere.
class Random {
 public:
  constexpr explicit Random(std::uint64_t seed) : state_(seed) {}

  constexpr std::uint64_t next() { return mix(state_ += 0x9e3779b97f4a7c15); }

  /// A number from 0 to `bound` - 1.
  constexpr std::uint64_t below(std::uint64_t bound) {
    return static_cast<std::uint64_t>((static_cast<__uint128_t>(next()) * bound) >> 64);
  }

 private:
  std::uint64_t state_;
};

}  // namespace ply
