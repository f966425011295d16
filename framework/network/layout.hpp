#pragma once

#include <cstddef>

namespace ply {

/// Where each of a network's numbers lies in one array, for the trainer and the engine alike.
///
/// Each side's features are summed into `width` numbers, which are clipped to 0..1. Both sums, the
/// mover's first, feed 16 hidden units, which are clipped to 0..8 and feed the output.
struct Layout {
  static constexpr std::size_t hidden = 16;
  static constexpr int hidden_ceiling = 8;
  static constexpr int width_step = 32;  ///< so that the widest vectors divide it
  static constexpr int widest = 512;

  std::size_t inputs = 0;
  std::size_t width = 0;

  constexpr std::size_t row(std::size_t feature) const { return feature * width; }
  constexpr std::size_t sum_biases() const { return row(inputs); }
  constexpr std::size_t hidden_row(std::size_t unit) const { return row(inputs + 1 + 2 * unit); }
  constexpr std::size_t hidden_biases() const { return hidden_row(hidden); }
  constexpr std::size_t output_weights() const { return hidden_biases() + hidden; }
  constexpr std::size_t output_bias() const { return output_weights() + hidden; }
  constexpr std::size_t size() const { return output_bias() + 1; }

  /// The greatest size of the number at `index`. Within these, no 32-bit sum can overflow.
  constexpr int limit(std::size_t index) const {
    return index < hidden_row(0) ? 2 : index < output_weights() ? 4 : 8;
  }

  bool operator==(const Layout&) const = default;
};

}  // namespace ply
