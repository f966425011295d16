#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <iterator>

namespace ply {

/// A set of a board's cells, which are numbered from 0: a bitboard as wide as the board.
template <int Capacity>
class CellSet {
 public:
  static constexpr int word_count = (Capacity + 63) / 64;

  /// Goes through the cells in ascending order.
  class Iterator;

  constexpr CellSet() = default;
  /// As words() gives them: cell 0 is the lowest bit of the first.
  constexpr explicit CellSet(const std::array<std::uint64_t, word_count>& words) : words_(words) {}
  static constexpr CellSet of(int cell) {
    CellSet set;
    set.add(cell);
    return set;
  }

  constexpr bool has(int cell) const { return (words_[word_of(cell)] >> (cell & 63) & 1) != 0; }
  constexpr void add(int cell) { words_[word_of(cell)] |= bit_of(cell); }
  constexpr void remove(int cell) { words_[word_of(cell)] &= ~bit_of(cell); }
  /// Gives `to` what `from` has, and removes `from`.
  constexpr void carry(int from, int to) {
    const std::uint64_t held = has(from) ? bit_of(to) : 0;
    remove(from);
    words_[word_of(to)] = (words_[word_of(to)] & ~bit_of(to)) | held;
  }

  /// Whether it has any cell.
  [[gnu::always_inline]] constexpr explicit operator bool() const {
    std::uint64_t any = 0;
#pragma GCC unroll 16
    for (const std::uint64_t word : words_) any |= word;
    return any != 0;
  }
  [[gnu::always_inline]] constexpr int count() const {
    int total = 0;
#pragma GCC unroll 16
    for (const std::uint64_t word : words_) total += std::popcount(word);
    return total;
  }
  /// The lowest cell. There must be one.
  constexpr int first() const { return *begin(); }
  constexpr const std::array<std::uint64_t, word_count>& words() const { return words_; }

  // These are inlined and unrolled by force. Left to itself, the compiler passes a wide set through
  // memory, word by word on one side and as a vector on the other, which is many times slower.
  [[gnu::always_inline]] constexpr CellSet& operator&=(const CellSet& other) {
#pragma GCC unroll 16
    for (int index = 0; index < word_count; ++index) words_[index] &= other.words_[index];
    return *this;
  }
  [[gnu::always_inline]] constexpr CellSet& operator|=(const CellSet& other) {
#pragma GCC unroll 16
    for (int index = 0; index < word_count; ++index) words_[index] |= other.words_[index];
    return *this;
  }
  [[gnu::always_inline]] constexpr CellSet& operator^=(const CellSet& other) {
#pragma GCC unroll 16
    for (int index = 0; index < word_count; ++index) words_[index] ^= other.words_[index];
    return *this;
  }
  [[gnu::always_inline]] constexpr CellSet& operator-=(const CellSet& other) {
#pragma GCC unroll 16
    for (int index = 0; index < word_count; ++index) words_[index] &= ~other.words_[index];
    return *this;
  }
  [[gnu::always_inline]] friend constexpr CellSet operator&(CellSet one, const CellSet& other) {
    return one &= other;
  }
  [[gnu::always_inline]] friend constexpr CellSet operator|(CellSet one, const CellSet& other) {
    return one |= other;
  }
  [[gnu::always_inline]] friend constexpr CellSet operator^(CellSet one, const CellSet& other) {
    return one ^= other;
  }
  [[gnu::always_inline]] friend constexpr CellSet operator-(CellSet one, const CellSet& other) {
    return one -= other;
  }
  /// May hold numbers that are no cell of the board. The kit's members leave those out.
  [[gnu::always_inline]] constexpr CellSet operator~() const {
    CellSet others;
#pragma GCC unroll 16
    for (int index = 0; index < word_count; ++index) others.words_[index] = ~words_[index];
    others.words_.back() &= ~std::uint64_t{0} >> (64 * word_count - Capacity);
    return others;
  }
  constexpr bool operator==(const CellSet&) const = default;

  /// Adds `offset` to every cell's number. The result needs cutting to the board.
  [[gnu::always_inline]] constexpr CellSet shifted(int offset) const {
    CellSet moved;
    if constexpr (word_count == 1) {
      if (offset > -64 && offset < 64)
        moved.words_[0] = offset >= 0 ? words_[0] << offset : words_[0] >> -offset;
    } else {
      const int whole = offset >> 6;  // rounds down, so `part` is never negative
      const int part = offset & 63;
#pragma GCC unroll 16
      for (int index = 0; index < word_count; ++index) {
        moved.words_[index] = word_or_zero(index - whole) << part |
                              word_or_zero(index - whole - 1) >> 1 >> (63 - part);
      }
    }
    return moved;
  }

  constexpr Iterator begin() const { return Iterator(words_); }
  constexpr std::default_sentinel_t end() const { return {}; }

 private:
  static constexpr int word_of(int cell) { return word_count == 1 ? 0 : cell >> 6; }
  static constexpr std::uint64_t bit_of(int cell) { return std::uint64_t{1} << (cell & 63); }
  constexpr std::uint64_t word_or_zero(int index) const {
    return index >= 0 && index < word_count ? words_[index] : 0;
  }

  std::array<std::uint64_t, word_count> words_{};
};

template <int Capacity>
class CellSet<Capacity>::Iterator {
 public:
  using value_type = int;
  using difference_type = std::ptrdiff_t;

  constexpr Iterator() = default;
  constexpr explicit Iterator(const std::array<std::uint64_t, word_count>& words)
      : words_(words), left_(words[0]) {
    skip_empty_words();
  }

  constexpr int operator*() const { return 64 * index_ + std::countr_zero(left_); }
  constexpr Iterator& operator++() {
    left_ &= left_ - 1;
    skip_empty_words();
    return *this;
  }
  constexpr Iterator operator++(int) {
    const Iterator before = *this;
    ++*this;
    return before;
  }
  constexpr bool operator==(const Iterator&) const = default;
  constexpr bool operator==(std::default_sentinel_t /*end*/) const { return left_ == 0; }

 private:
  constexpr void skip_empty_words() {
    if constexpr (word_count > 1) {
      while (left_ == 0 && index_ + 1 < word_count) left_ = words_[++index_];
    }
  }

  std::array<std::uint64_t, word_count> words_{};
  std::uint64_t left_ = 0;
  int index_ = 0;
};

}  // namespace ply
