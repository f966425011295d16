#pragma once

#include <map>

#include "network/aligned.hpp"
#include "network/inputs.hpp"
#include "network/layout.hpp"

namespace ply {

/// How a network is best searched, as its training run found.
struct SearchSettings {
  bool samples = false;                    ///< `mcts` does better with it than alpha-beta
  std::map<std::string, int> constants{};  ///< of alpha-beta, in place of the game's own
  std::map<std::string, int> sampling{};   ///< options of `mcts`, in hundredths

  bool operator==(const SearchSettings&) const = default;
};

Layout layout_of(const Inputs& inputs, const ShapeWindows& windows, int width);

inline ShapeWindows windows_of(const Inputs& inputs) {
  return {inputs.board, inputs.shapes, inputs.features.size};
}

}  // namespace ply

namespace ply::detail {

/// A trained network, in 16-bit fixed point. It never changes, so threads may share it.
class Network {
 public:
  static constexpr int fraction_bits = 9;
  static constexpr int one = 1 << fraction_bits;

  /// `values` follow the Layout, and keep to its limits. An output of 1 is `scale` hundredths.
  Network(Inputs inputs, int width, int scale, std::span<const std::int16_t> values,
          SearchSettings search = {});

  const Inputs& inputs() const { return inputs_; }
  const Layout& layout() const { return layout_; }
  const ShapeWindows& windows() const { return windows_; }
  const SearchSettings& search() const { return search_; }
  int scale() const { return scale_; }
  std::span<const std::int16_t> values() const { return values_; }
  /// The hidden units' weights again, for vectors: for each two sums, each unit's two weights.
  std::span<const std::int16_t> paired() const { return paired_; }

  bool operator==(const Network&) const = default;

  /// Of a game's own networks, the next: one for other options.
  std::shared_ptr<const Network> next;

 private:
  Inputs inputs_;
  ShapeWindows windows_;
  Layout layout_;
  int scale_;
  SearchSettings search_;
  Aligned<std::int16_t> values_;
  Aligned<std::int16_t> paired_;
};

/// Each side's sum of its features' weights, and the features that are in it. The sums wrap round,
/// so they depend only on those features, and never on the order in which they came and went.
class Sums {
 public:
  /// With no features.
  explicit Sums(const Network& network);

  Aligned<std::int16_t> values;                       ///< the first side's, then the second's
  std::vector<std::uint64_t> features;                ///< likewise
  PerSide<std::vector<std::uint32_t>> shapes;         ///< the row of what each window shows
  std::array<std::int32_t, Layout::hidden> active{};  ///< the hidden units, in the last pass

  /// Room for one update, which lists the features that change, and adds up the changes to each
  /// window, before it reads any row.
  static constexpr int listed_at_once = 4;
  std::vector<std::uint16_t> changed;
  std::vector<std::uint32_t> shape_changes;  ///< for each window; all 0 between updates
  std::vector<std::uint32_t> changed_windows;
};

}  // namespace ply::detail
