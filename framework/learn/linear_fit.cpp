#include "learn/linear_fit.hpp"

#include <algorithm>
#include <cmath>

namespace ply {

namespace {

/// Each weight's middle value and then its end value.
using Parameters = std::vector<double>;

Parameters parameters_of(const Weights& weights) {
  Parameters values;
  for (const Weight weight : weights)
    values.insert(values.end(),
                  {static_cast<double>(weight.middle()), static_cast<double>(weight.end())});
  return values;
}

/// The score, with how it changes with the sums of the middle and of the end values.
struct Prediction {
  double score;
  double by_middle;
  double by_end;
};

Prediction predict(const Samples& samples, const Samples::Sample& sample,
                   const Parameters& values) {
  double middle = 0;
  double end = 0;
  for (const auto& [index, count] : samples.counts_of(sample)) {
    middle += values[2 * index] * count;
    end += values[2 * index + 1] * count;
  }
  const double phase = static_cast<double>(sample.blend.phase) / Blend::full;
  const double mixed = middle * phase + end * (1 - phase);
  const double scale =
      static_cast<double>(mixed > 0 ? sample.blend.scale_ahead : sample.blend.scale_behind) /
      Blend::full;
  return {mixed * scale, phase * scale, (1 - phase) * scale};
}

/// Kingma and Ba's Adam, which gives each parameter a step that suits how often it is seen.
class Adam {
 public:
  explicit Adam(std::size_t size) : mean_(size), square_(size) {}

  void step(Parameters& values, const Parameters& gradient, double rate) {
    constexpr double mean_decay = 0.9;
    constexpr double square_decay = 0.999;
    mean_bias_ *= mean_decay;
    square_bias_ *= square_decay;
    for (std::size_t i = 0; i < values.size(); ++i) {
      mean_[i] += (1 - mean_decay) * (gradient[i] - mean_[i]);
      square_[i] += (1 - square_decay) * (gradient[i] * gradient[i] - square_[i]);
      values[i] -=
          rate * mean_[i] / (1 - mean_bias_) / (std::sqrt(square_[i] / (1 - square_bias_)) + 1e-12);
    }
  }

 private:
  Parameters mean_;
  Parameters square_;
  double mean_bias_ = 1;
  double square_bias_ = 1;
};

}  // namespace

double Objective::expected(double score) const {
  return steepness == 0 ? score / 100 : std::tanh(steepness * score);
}

double Objective::slope(double expectation) const {
  return steepness == 0 ? 0.01 : steepness * (1 - expectation * expectation);
}

double Objective::target(const Samples::Sample& sample) const {
  const double result = steepness == 0 ? sample.result : std::clamp(sample.result, -1.0F, 1.0F);
  return result_share * result + (1 - result_share) * expected(sample.score);
}

double fit_steepness(const Samples& samples, double usual) {
  const auto error_at = [&samples](double steepness) {
    double total = 0;
    const Objective by_results{steepness, 1};
    for (const Samples::Sample& sample : samples.all())
      total += std::pow(by_results.expected(sample.score) - by_results.target(sample), 2);
    return total;
  };
  double best = usual;
  double least = error_at(usual);
  constexpr int steps_to_double = 8;
  for (int step = -2 * steps_to_double; step <= 2 * steps_to_double; ++step) {
    const double steepness = usual * std::exp2(static_cast<double>(step) / steps_to_double);
    if (const double error = error_at(steepness); error < least) least = error, best = steepness;
  }
  return best;
}

double loss_of(const Samples& samples, const Weights& weights, const Objective& objective) {
  const Parameters values = parameters_of(weights);
  double total = 0;
  for (const Samples::Sample& sample : samples.all())
    total += std::pow(
        objective.expected(predict(samples, sample, values).score) - objective.target(sample), 2);
  return total / static_cast<double>(std::max<std::size_t>(samples.all().size(), 1));
}

std::optional<Weights> fit_weights(const Samples& samples, const Weights& start, const Prior& prior,
                                   const Objective& objective, const FitProgress& progress) {
  constexpr std::size_t batch_size = 1024;
  constexpr std::size_t passes = 8;
  constexpr std::size_t least_steps = 600;
  const std::size_t size = samples.all().size();
  const std::size_t steps = std::max(passes * size / batch_size, least_steps);
  const double slope = objective.slope(0);
  const double pull = prior.samples * slope * slope * batch_size / static_cast<double>(size);
  const Parameters centre = parameters_of(prior.centre);
  Parameters values = parameters_of(start);
  Parameters gradient(values.size());
  Adam adam(values.size());
  Random random(1);
  for (std::size_t step = 0; step < steps; ++step) {
    const double done = static_cast<double>(step) / static_cast<double>(steps);
    if (!progress(done)) return std::nullopt;
    for (std::size_t i = 0; i < values.size(); ++i) gradient[i] = pull * (values[i] - centre[i]);
    for (std::size_t drawn = 0; drawn < batch_size; ++drawn) {
      const Samples::Sample& sample = samples.all()[random.below(size)];
      const Prediction prediction = predict(samples, sample, values);
      const double expectation = objective.expected(prediction.score);
      const double by_score =
          (expectation - objective.target(sample)) * objective.slope(expectation);
      for (const auto& [index, count] : samples.counts_of(sample)) {
        gradient[2 * index] += by_score * prediction.by_middle * count;
        gradient[2 * index + 1] += by_score * prediction.by_end * count;
      }
    }
    // The first steps each change an expected result by about one percent.
    adam.step(values, gradient, 0.012 / slope * (1 - done) * (1 - done));
  }
  Weights fitted;
  for (std::size_t i = 0; i < values.size(); i += 2)
    fitted.emplace_back(static_cast<int>(std::lround(values[i])),
                        static_cast<int>(std::lround(values[i + 1])));
  return fitted;
}

}  // namespace ply
