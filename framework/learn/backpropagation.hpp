#pragma once

// A network's output and gradient for one example, in floating point.

#include "learn/adam.hpp"
#include "learn/lesson.hpp"

namespace ply {

inline std::size_t floats_in(const Layout& layout) { return padded(layout.size()); }
inline Floats floats_for(const Layout& layout) { return padded_floats(layout.size()); }

/// What is minimised for one example, given the network's output.
enum class Loss {
  squared,        ///< (output - target)^2 / 2
  cross_entropy,  ///< ln cosh(output) - target * output, which is least at tanh(output) = target
};

/// The value's loss, and how much the other losses count beside it. A policy's, a draw's and the
/// odds' is their cross-entropy, and a margin's is ln cosh of its error.
struct Losses {
  static constexpr float heads = 0.05F;
  static constexpr float odds = 2;

  Loss loss = Loss::squared;
  float policy = 0;
};

/// Returns the output, and adds the gradient of all losses to `gradient` unless that is null.
float backpropagate(const Layout& layout, const Floats& values, const Lesson& lesson, Losses losses,
                    Gradient* gradient);

}  // namespace ply
