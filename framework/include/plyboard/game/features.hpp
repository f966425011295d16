#pragma once

// What a network sees of a position. A game that says nothing of it is seen through its View.

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace ply {

/// Names a game's own features. Weights are refused unless both members match, so change the name
/// when a feature changes its meaning.
struct FeatureSet {
  static constexpr int largest = 65'535;

  std::string name{};  ///< lower-case letters, digits, `-` and `_`; not `view`
  int size = 0;

  bool operator==(const FeatureSet&) const = default;
};

/// The features that a position has, as one side sees it: numbers below the set's size.
class Features {
 public:
  static constexpr int words_for(int size) { return (size + 63) / 64; }

  explicit Features(std::span<std::uint64_t> words) : words_(words) {}

  void add(int feature) { word_of(feature) |= std::uint64_t{1} << (feature & 63); }
  void remove(int feature) { word_of(feature) &= ~(std::uint64_t{1} << (feature & 63)); }

  /// Adds `first + i` for each bit `i` that is set, as of a bitboard.
  void add_bits(int first, std::uint64_t bits) {
    const int shift = first & 63;
    word_of(first) |= bits << shift;
    if (shift != 0 && bits >> (64 - shift) != 0) word_of(first + 64) |= bits >> (64 - shift);
  }

  /// The same for what `seen` makes of each of `planes` in turn, from a `first` that is a multiple
  /// of 64.
  template <std::size_t count, class Seen = std::identity>
  void add_planes(int first, const std::array<std::uint64_t, count>& planes, Seen seen = {}) {
    word_of(first + 64 * static_cast<int>(count) - 1);
    add_words<count>(&word_of(first), planes.data(), seen);
  }

 private:
  // As the two cannot overlap, the compiler may use vectors.
  template <std::size_t count, class Seen>
  static void add_words(std::uint64_t* __restrict to, const std::uint64_t* __restrict from,
                        Seen seen) {
#pragma GCC unroll 4
    for (std::size_t at = 0; at < count; ++at) to[at] |= seen(from[at]);
  }

  std::uint64_t& word_of(int feature) {
    const std::size_t index = static_cast<unsigned>(feature) / 64;
    if (index >= words_.size()) [[unlikely]]
      throw std::out_of_range("a feature lies outside the game's feature_set()");
    return words_[index];
  }

  std::span<std::uint64_t> words_;
};

/// A turn or reflection of the board that leaves every position worth the same to the same side.
/// Element `i` is what feature `i` becomes; or cell `i` of the View, in a game without features.
using Symmetry = std::vector<int>;
using Symmetries = std::vector<Symmetry>;

}  // namespace ply
