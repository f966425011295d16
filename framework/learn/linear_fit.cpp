#include "learn/linear_fit.hpp"

#include <algorithm>
#include <cmath>

#include "learn/adam.hpp"

namespace ply {

namespace {

/// Each weight's middle value and then its end value.
Floats parameters_of(const Weights& weights) {
  Floats values = padded_floats(2 * weights.size());
  for (std::size_t i = 0; i < weights.size(); ++i) {
    values[2 * i] = static_cast<float>(weights[i].middle());
    values[2 * i + 1] = static_cast<float>(weights[i].end());
  }
  return values;
}

/// The score, with how it changes with the sums of the middle and of the end values.
struct Prediction {
  double score;
  double by_middle;
  double by_end;
};

Prediction predict(const TermExample& example, const Floats& values) {
  double middle = 0;
  double end = 0;
  for (const auto& [index, count] : example.counts) {
    middle += values[2 * index] * count;
    end += values[2 * index + 1] * count;
  }
  const double phase = static_cast<double>(example.blend.phase) / Blend::full;
  const double mixed = middle * phase + end * (1 - phase);
  const double scale =
      static_cast<double>(mixed > 0 ? example.blend.scale_ahead : example.blend.scale_behind) /
      Blend::full;
  return {mixed * scale, phase * scale, (1 - phase) * scale};
}

AdamStep adam_step(double rate, std::size_t steps_taken) {
  constexpr float square_decay = 0.999F;
  const auto bias = [&](double decay) { return 1 - std::pow(decay, steps_taken + 1); };
  return {
      .rate = static_cast<float>(rate * std::sqrt(bias(square_decay)) / bias(AdamStep::mean_decay)),
      .square_decay = square_decay,
      .epsilon = 1e-12F};
}

}  // namespace

double Objective::expected(double score) const {
  return steepness == 0 ? score / 100 : std::tanh(steepness * score);
}

double Objective::slope(double expectation) const {
  return steepness == 0 ? 0.01 : steepness * (1 - expectation * expectation);
}

double Objective::target(const TermExample& example) const {
  const double result = steepness == 0 ? example.result : std::clamp(example.result, -1.0F, 1.0F);
  return result_share * result + (1 - result_share) * expected(example.score);
}

double fit_steepness(std::span<const TermExample> examples, double usual) {
  const auto error_at = [&examples](double steepness) {
    double total = 0;
    const Objective by_results{steepness, 1};
    for (const TermExample& example : examples)
      total += std::pow(by_results.expected(example.score) - by_results.target(example), 2);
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

double loss_of(std::span<const TermExample> examples, const Weights& weights,
               const Objective& objective) {
  const Floats values = parameters_of(weights);
  double total = 0;
  for (const TermExample& example : examples)
    total +=
        std::pow(objective.expected(predict(example, values).score) - objective.target(example), 2);
  return total / static_cast<double>(std::max<std::size_t>(examples.size(), 1));
}

std::optional<Weights> fit_terms(std::span<const TermExample> examples, const Weights& start,
                                 const Prior& prior, const Objective& objective,
                                 const FitProgress& progress) {
  constexpr std::size_t batch_size = 1024;
  constexpr std::size_t passes = 8;
  constexpr std::size_t least_steps = 600;
  const std::size_t size = examples.size();
  const std::size_t steps = std::max(passes * size / batch_size, least_steps);
  const double slope = objective.slope(0);
  const double pull = prior.examples * slope * slope * batch_size / static_cast<double>(size);
  const Floats centre = parameters_of(prior.centre);
  AdamState adam(parameters_of(start), 1);
  const Floats& values = adam.values;
  Floats& gradient = adam.gradients.front().slopes;
  Random random(1);
  for (std::size_t step = 0; step < steps; ++step) {
    const double done = static_cast<double>(step) / static_cast<double>(steps);
    if (!progress(done)) return std::nullopt;
    for (std::size_t i = 0; i < values.size(); ++i) gradient[i] = pull * (values[i] - centre[i]);
    for (std::size_t drawn = 0; drawn < batch_size; ++drawn) {
      const TermExample& example = examples[random.below(size)];
      const Prediction prediction = predict(example, values);
      const double expectation = objective.expected(prediction.score);
      const double by_score =
          (expectation - objective.target(example)) * objective.slope(expectation);
      for (const auto& [index, count] : example.counts) {
        gradient[2 * index] += by_score * prediction.by_middle * count;
        gradient[2 * index + 1] += by_score * prediction.by_end * count;
      }
    }
    // The first steps each change an expected result by about one percent.
    take_step(adam, 0, values.size(), adam_step(0.012 / slope * (1 - done) * (1 - done), step));
  }
  Weights fitted;
  for (std::size_t i = 0; i < 2 * start.size(); i += 2)
    fitted.emplace_back(static_cast<int>(std::lround(values[i])),
                        static_cast<int>(std::lround(values[i + 1])));
  return fitted;
}

}  // namespace ply
