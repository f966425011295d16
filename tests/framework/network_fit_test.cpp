// Training a network: that the gradient is the loss's, and that fitting finds what is there.

#include "learn/network_fit.hpp"

#include <cmath>
#include <numeric>

#include <gtest/gtest.h>

#include "learn/network_trainer.hpp"
#include "network/forward.hpp"
#include "support/samples.hpp"

namespace ply::test {
namespace {

constexpr Layout small_layout{12, 32};

const Inputs& small_inputs() {
  static const Inputs inputs{.features = {"test", small_layout.inputs}};
  return inputs;
}

LessonMaker small_lessons(Symmetries symmetries = {}) {
  return {small_inputs(), std::move(symmetries)};
}

double loss_at(const FloatNetwork& trained, const Lesson& lesson) {
  const double output =
      backpropagate(trained.layout, trained.values, lesson, {trained.loss}, nullptr);
  const double target = lesson.example.target;
  return trained.loss == Loss::squared ? std::pow(output - target, 2) / 2
                                       : std::log(std::cosh(output)) - target * output;
}

TEST(Backpropagation, GivesTheSlopeOfEachLossForEveryWeight) {
  constexpr std::array<std::uint16_t, 7> features{0, 3, 4, 11, 3, 7, 8};
  constexpr float step = 1e-3F;
  const Lesson lesson = small_lessons().make({features.data(), 4, 3, -0.7F});
  // The wider one has sums in parts of both sizes.
  const Layout squaring{.inputs = 12, .width = 160, .squares_sums = true};
  for (const auto& [layout, loss] : {std::pair(small_layout, Loss::squared),
                                     {small_layout, Loss::cross_entropy},
                                     {squaring, Loss::squared}}) {
    FloatNetwork trained = FloatNetwork::fresh(layout, loss, 1);
    // Some units are clipped at each end.
    trained.values[layout.sum_biases()] = trained.values[layout.hidden_biases()] = -2;
    trained.values[layout.sum_biases() + 1] = 2;
    trained.values[layout.hidden_biases() + 1] = 9;
    trained.values[layout.output_bias()] = 1.5;
    Gradient gradient(trained.values.size());
    backpropagate(layout, trained.values, lesson, {loss}, &gradient);
    EXPECT_GT(
        std::ranges::count_if(gradient.slopes, [](float slope) { return std::abs(slope) > 0.01; }),
        500);
    for (std::size_t i = 0; i < layout.size(); ++i) {
      const float value = std::exchange(trained.values[i], trained.values[i] + step);
      const double above = loss_at(trained, lesson);
      trained.values[i] = value - step;
      const double below = loss_at(trained, lesson);
      trained.values[i] = value;
      ASSERT_NEAR(gradient.slopes[i], (above - below) / (2 * step), 5e-4) << "weight " << i;
    }
  }
}

TEST(Backpropagation, LearnsFromABoundOnlyWhereItIsBroken) {
  constexpr std::array<std::uint16_t, 2> features{0, 3};
  const FloatNetwork trained = FloatNetwork::fresh(small_layout, Loss::squared, 1);
  const auto slope = [&](float target, Finding::Bound bound) {
    Gradient gradient(trained.values.size());
    const NetworkExample example{
        .features = features.data(), .own = 1, .opposing = 1, .target = target, .bound = bound};
    backpropagate(small_layout, trained.values, small_lessons().make(example), {}, &gradient);
    return gradient.slopes[small_layout.output_bias()];
  };
  EXPECT_LT(slope(3, Finding::Bound::at_least), 0);
  EXPECT_EQ(slope(-3, Finding::Bound::at_least), 0);
  EXPECT_GT(slope(-3, Finding::Bound::at_most), 0);
  EXPECT_EQ(slope(3, Finding::Bound::at_most), 0);
}

/// Each side has one of the first four features. The higher wins, which no sum of weights can tell.
struct Comparisons {
  Comparisons() {
    for (int own = 0; own < 4; ++own) {
      for (int opposing = 0; opposing < 4; ++opposing) {
        std::array<std::uint16_t, 2>& pair = features.at(4 * own + opposing);
        pair = {static_cast<std::uint16_t>(own), static_cast<std::uint16_t>(opposing)};
        all.push_back({pair.data(), 1, 1, own > opposing ? 0.5F : -0.5F});
      }
    }
  }

  std::array<std::array<std::uint16_t, 2>, 16> features{};
  std::vector<NetworkExample> all;
};

FloatNetwork fitted(const std::vector<NetworkExample>& examples, int threads,
                    const Symmetries& symmetries = {}) {
  FloatNetwork trained = FloatNetwork::fresh(small_layout, Loss::squared, 1);
  const FitPlan plan{.draws = 300'000, .seconds = HUGE_VAL, .rate = 0.005, .threads = threads};
  EXPECT_TRUE(
      fit_network(trained, examples, small_lessons(symmetries), plan, [](double) { return true; }));
  return trained;
}

TEST(NetworkFit, LearnsAlikeOnAnyNumberOfThreads) {
  const Comparisons examples;
  const FloatNetwork alone = fitted(examples.all, 1);
  EXPECT_LT(alone.error_on(examples.all, small_lessons()), 0.001);
  EXPECT_EQ(fitted(examples.all, 3).values, alone.values);
}

TEST(NetworkFit, KeepsItsWeightsSmallerWithMoreDecay) {
  const Comparisons examples;
  const auto size_with = [&](double decay) {
    FloatNetwork trained = FloatNetwork::fresh(small_layout, Loss::squared, 1);
    const FitPlan plan{.draws = 100'000, .seconds = HUGE_VAL, .rate = 0.005, .weight_decay = decay};
    fit_network(trained, examples.all, small_lessons(), plan, [](double) { return true; });
    return std::inner_product(trained.values.begin(), trained.values.end(), trained.values.begin(),
                              0.0);
  };
  EXPECT_LT(size_with(10), size_with(0) / 2);
}

TEST(NetworkFit, LearnsPositionsThatOnlyASymmetryShowsIt) {
  Comparisons examples;
  const FloatNetwork trained = fitted(examples.all, 1, {{4, 5, 6, 7, 0, 1, 2, 3, 8, 9, 10, 11}});
  for (auto& pair : examples.features) {
    for (std::uint16_t& feature : pair) feature += 4;
  }
  EXPECT_LT(trained.error_on(examples.all, small_lessons()), 0.01);
}

TEST(NetworkFit, QuantisesToNearlyTheSameOutputs) {
  const Comparisons examples;
  const FloatNetwork trained = fitted(examples.all, 1);
  const detail::Network network(small_inputs(), small_layout.width, 100, trained.quantised());
  detail::Sums sums(network);
  for (const NetworkExample& example : examples.all) {
    const std::array words{std::uint64_t{1} << example.features[0],
                           std::uint64_t{1} << example.features[1]};
    EXPECT_NEAR(
        scalar_forward(network, sums, words.data(), Side::first) /
            std::pow(detail::Network::one, 2),
        backpropagate(small_layout, trained.values, small_lessons().make(example), {}, nullptr),
        0.02);
  }
}

TEST(NetworkFit, LeavesTheRowsOfAbsentFeaturesAlone) {
  const FloatNetwork before = FloatNetwork::fresh(small_layout, Loss::squared, 1);
  const FloatNetwork after = fitted(Comparisons().all, 1);
  const auto row = [](const FloatNetwork& network, std::size_t feature) {
    return std::vector(&network.values[small_layout.row(feature)],
                       &network.values[small_layout.row(feature + 1)]);
  };
  EXPECT_NE(row(after, 3), row(before, 3));
  EXPECT_EQ(row(after, 4), row(before, 4));
}

TEST(Gate, IsNotPassedByALuckyFewGames) {
  using Pairs = std::array<std::int64_t, 5>;
  EXPECT_FALSE(passes_gate(Pairs{0, 0, 1, 1, 0}));
  EXPECT_FALSE(passes_gate(Pairs{0, 0, 1, 0, 1}));
  EXPECT_FALSE(passes_gate(Pairs{0, 0, 500, 0, 0}));
  EXPECT_FALSE(passes_gate(Pairs{100, 0, 200, 0, 110}));
  EXPECT_TRUE(passes_gate(Pairs{100, 0, 200, 0, 125}));
  EXPECT_TRUE(passes_gate(Pairs{0, 0, 0, 0, 4}));
}

}  // namespace
}  // namespace ply::test
