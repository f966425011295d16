#pragma once

#include <functional>

#include "learn/samples.hpp"

namespace ply {

/// What a score is meant to predict: a mix of the game's result and the search's score.
struct Objective {
  /// A score stands for the result tanh(steepness * score). With 0 it stands for points, as in
  /// games with dice.
  double steepness = 0;
  double result_share = 0;

  double expected(double score) const;
  double slope(double expectation) const;
  double target(const Samples::Sample& sample) const;
};

/// The steepness at which the search's scores predict the results best; `usual` if they say
/// nothing.
double fit_steepness(const Samples& samples, double usual);

/// The mean squared error, in points.
double loss_of(const Samples& samples, const Weights& weights, const Objective& objective);

/// Told the share of the work that is done. Returns false to give up.
using FitProgress = std::function<bool(double)>;

/// Holds weights that few samples have near those that were believed before.
struct Prior {
  const Weights& centre;
  double samples;  ///< that would say as much about each weight
};

/// Minimises the loss from `start`.
std::optional<Weights> fit_weights(const Samples& samples, const Weights& start, const Prior& prior,
                                   const Objective& objective, const FitProgress& progress);

}  // namespace ply
