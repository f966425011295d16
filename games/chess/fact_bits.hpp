#pragma once

#include "bitboard.hpp"

namespace chess {

/// Packs up to 64 features into a word, each after those before it. With constant sizes, the
/// compiler knows every place.
class FactBits {
 public:
  void add(bool holds) { add_set(holds ? 1 : 0, 1); }
  /// Any of `size` features, by their bits.
  void add_set(std::uint64_t set, int size) {
    bits_ |= set << used_;
    used_ += size;
  }
  /// A feature for each number from 1 to `most` that `amount` reaches. Neighbouring amounts then
  /// share what is learnt, and a change by one costs one feature.
  void add_amount(int amount, int most) { add_set(bit(std::min(amount, most)) - 1, most); }

  std::uint64_t bits() const { return bits_; }

 private:
  std::uint64_t bits_ = 0;
  int used_ = 0;
};

}  // namespace chess
