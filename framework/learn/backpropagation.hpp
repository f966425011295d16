#pragma once

// The arithmetic of training, in floating point.

#include "learn/examples.hpp"
#include "network/aligned.hpp"
#include "network/layout.hpp"

namespace ply {

/// A network's numbers, or a gradient. Those past the Layout's size fill the last vector.
using Floats = Aligned<float>;

inline Floats floats_for(const Layout& layout) { return Floats((layout.size() + 15) / 16 * 16); }

/// What is minimised for one example, given the network's output.
enum class Loss {
  squared,        ///< (output - target)^2 / 2
  cross_entropy,  ///< ln cosh(output) - target * output, which is least at tanh(output) = target
};

/// Returns the output, and adds the loss's gradient to `gradient` unless that is null.
float backpropagate(const Layout& layout, const Floats& values, const Example& example, Loss loss,
                    Floats* gradient);

/// One step of Loshchilov and Hutter's AdamW.
struct AdamStep {
  static constexpr float mean_decay = 0.9F;
  static constexpr float square_decay = 0.995F;

  float rate = 0;  ///< with the correction for the first steps
  float kept = 1;  ///< of each value
  float limit = 0;
};

struct AdamState {
  Floats values;
  Floats mean;
  Floats square;
  std::vector<Floats> gradients;  ///< summed in order, and then cleared
};

/// For the values from `first` to before `last`, which are multiples of 16.
void take_step(AdamState& state, std::size_t first, std::size_t last, const AdamStep& step);

}  // namespace ply
