#pragma once

// Adam, the optimiser of both trainers. It gives each value a step that suits the size of its
// recent gradients. With `kept` below 1 it is Loshchilov and Hutter's AdamW.

#include <cstdint>
#include <limits>
#include <vector>

#include "network/aligned.hpp"

namespace ply {

/// The values that are being learnt, or a gradient.
using Floats = Aligned<float>;

/// With enough more to fill the last vector of 16.
constexpr std::size_t padded(std::size_t count) { return (count + 15) / 16 * 16; }
/// Zeros.
inline Floats padded_floats(std::size_t count) { return Floats(padded(count)); }

struct Gradient {
  static constexpr std::size_t run = 16;
  /// Not a `char`, as a write to one of those makes the compiler read everything else again.
  enum class Touched : std::uint8_t { no, yes };

  explicit Gradient(std::size_t size) : slopes(size), touched(size / run) {}

  Floats slopes;
  /// For each run of slopes. A row that has been added to is marked at its first.
  std::vector<Touched> touched;
};

struct AdamStep {
  static constexpr float mean_decay = 0.9F;

  float rate = 0;  ///< with any correction for the first steps
  float square_decay = 0;
  float epsilon = 0;  ///< gradients much smaller than this take smaller steps
  float kept = 1;     ///< of each value
  float limit = std::numeric_limits<float>::max();
  /// If above 0, the values are rows of this length, and those that are not touched stand still.
  std::size_t row = 0;
};

struct AdamState {
  /// For `shards` gradients, which threads can fill at the same time.
  AdamState(Floats start, std::size_t shards)
      : values(std::move(start)),
        mean(values.size()),
        square(values.size()),
        gradients(shards, Gradient(values.size())) {}

  Floats values;
  Floats mean;
  Floats square;
  std::vector<Gradient> gradients;  ///< summed in order, and then cleared
};

/// For the values from `first` to before `last`, which are multiples of 16, and bound
/// whole rows.
void take_step(AdamState& state, std::size_t first, std::size_t last, const AdamStep& step);

}  // namespace ply
