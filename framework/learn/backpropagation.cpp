// Highway compiles this file once for each instruction set.

#include "learn/backpropagation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "network/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/backpropagation.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ply::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, 16>;
using Hidden = std::array<float, Layout::hidden>;

/// Those that are added to that one of the sums.
HWY_INLINE std::span<const std::uint32_t> shapes_at(std::size_t sum, const Lesson::Viewer& viewer) {
  return {viewer.shapes.data(), sum < Layout::shape_width ? viewer.shapes.size() : 0};
}

/// Calls `visit` with the first of some sums and their number of vectors, until it has had them
/// all. The more there are at once, the fewer times the features are gone through.
template <class Visit>
HWY_INLINE void in_parts(const Layout& layout, const Visit& visit) {
  constexpr std::size_t lanes = hn::MaxLanes(Tag());
  // Every width is a multiple of two vectors. A shape's row is narrow, and so comes in such parts.
  std::size_t first = 0;
  for (; layout.shape_rows > 0 && first < Layout::shape_width; first += 2 * lanes)
    visit(first, std::integral_constant<std::size_t, 2>());
  for (; first + 8 * lanes <= layout.width; first += 8 * lanes)
    visit(first, std::integral_constant<std::size_t, 8>());
  for (; first < layout.width; first += 2 * lanes)
    visit(first, std::integral_constant<std::size_t, 2>());
}

HWY_INLINE void sum_and_clip(const Layout& layout, const float* values,
                             const Lesson::Viewer& viewer, float* clipped) {
  in_parts(layout, [&]<class Vectors>(std::size_t first, Vectors /*count*/) HWY_ATTR {
    const Tag tag;
    constexpr std::size_t lanes = hn::MaxLanes(tag);
    std::array<hn::Vec<Tag>, Vectors::value> totals;
    const auto add = [&](std::size_t row) HWY_ATTR {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < Vectors::value; ++i)
        totals[i] = hn::Add(totals[i], hn::Load(tag, values + row + first + i * lanes));
    };
#pragma GCC unroll 8
    for (std::size_t i = 0; i < Vectors::value; ++i)
      totals[i] = hn::Load(tag, values + layout.sum_biases() + first + i * lanes);
    for (const std::uint16_t feature : viewer.features) add(layout.row(feature));
    const std::size_t shapes = layout.shape_row(0);
    for (const std::uint32_t shape : shapes_at(first, viewer))
      add(shapes + shape * Layout::shape_width);
#pragma GCC unroll 8
    for (std::size_t i = 0; i < Vectors::value; ++i)
      hn::Store(hn::Clamp(totals[i], hn::Zero(tag), hn::Set(tag, 1)), tag,
                clipped + first + i * lanes);
  });
}

HWY_INLINE float dot(const float* left, const float* right, std::size_t size) {
  const Tag tag;
  const std::size_t lanes = hn::Lanes(tag);
  auto one = hn::Zero(tag);
  auto two = hn::Zero(tag);
  for (std::size_t i = 0; i < size; i += 2 * lanes) {
    one = hn::MulAdd(hn::Load(tag, left + i), hn::Load(tag, right + i), one);
    two = hn::MulAdd(hn::Load(tag, left + i + lanes), hn::Load(tag, right + i + lanes), two);
  }
  return hn::GetLane(hn::SumOfLanes(tag, hn::Add(one, two)));
}

HWY_INLINE void add_scaled(float factor, const float* from, std::size_t size, float* to) {
  const Tag tag;
  for (std::size_t i = 0; i < size; i += hn::Lanes(tag)) {
    hn::Store(hn::MulAdd(hn::Set(tag, factor), hn::Load(tag, from + i), hn::Load(tag, to + i)), tag,
              to + i);
  }
}

HWY_INLINE void spread(const Layout& layout, const float* clipped, const float* by_clipped,
                       const Lesson::Viewer& viewer, Gradient& gradient) {
  in_parts(layout, [&]<class Vectors>(std::size_t first, Vectors /*count*/) HWY_ATTR {
    const Tag tag;
    constexpr std::size_t lanes = hn::MaxLanes(tag);
    std::array<hn::Vec<Tag>, Vectors::value> by_sums;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < Vectors::value; ++i) {
      const auto sum = hn::Load(tag, clipped + first + i * lanes);
      by_sums[i] =
          hn::IfThenElseZero(hn::And(hn::Gt(sum, hn::Zero(tag)), hn::Lt(sum, hn::Set(tag, 1))),
                             hn::Load(tag, by_clipped + first + i * lanes));
    }
    const auto add_to = [&, slopes = gradient.slopes.data() + first,
                         touched = gradient.touched.data()](std::size_t start) HWY_ATTR {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < Vectors::value; ++i) {
        float* part = slopes + start + i * lanes;
        hn::Store(hn::Add(hn::Load(tag, part), by_sums[i]), tag, part);
      }
      touched[start / Gradient::run] = Gradient::Touched::yes;
    };
    add_to(layout.sum_biases());
    for (const std::uint16_t feature : viewer.features) add_to(layout.row(feature));
    const std::size_t shapes = layout.shape_row(0);
    for (const std::uint32_t shape : shapes_at(first, viewer))
      add_to(shapes + shape * Layout::shape_width);
  });
}

/// Each of `to` becomes `factor` times those of `left` and `right`.
HWY_INLINE void multiply(float factor, const float* left, const float* right, std::size_t size,
                         float* to) {
  const Tag tag;
  for (std::size_t i = 0; i < size; i += hn::Lanes(tag)) {
    hn::Store(
        hn::Mul(hn::Set(tag, factor), hn::Mul(hn::Load(tag, left + i), hn::Load(tag, right + i))),
        tag, to + i);
  }
}

/// An output has a weight for each hidden unit from `first` on, and then a bias.
HWY_INLINE float output_at(std::size_t first, const float* values, const Hidden& active) {
  return std::inner_product(active.begin(), active.end(), values + first,
                            values[first + Layout::hidden]);
}

HWY_INLINE void learn_output(std::size_t first, const float* values, const Hidden& active,
                             float by_output, Hidden& by_active, float* slopes) {
  slopes[first + Layout::hidden] += by_output;
  for (std::size_t unit = 0; unit < Layout::hidden; ++unit) {
    slopes[first + unit] += by_output * active[unit];
    by_active[unit] += by_output * values[first + unit];
  }
}

/// A bound is no error while the output keeps to it.
HWY_INLINE float error_of(float output, const NetworkExample& example, Loss loss) {
  const float error = (loss == Loss::squared ? output : std::tanh(output)) - example.target;
  if (example.bound == Finding::Bound::exact) return error;
  return example.bound == Finding::Bound::at_least ? std::min(error, 0.0F) : std::max(error, 0.0F);
}

/// Returns the slope for each hidden unit.
HWY_INLINE Hidden learn_outputs(const Layout& layout, const float* values, const Hidden& active,
                                const NetworkExample& example, Loss loss, float* slopes) {
  Hidden by_active{};
  const std::size_t value = layout.output_weights();
  if (!std::isnan(example.target))
    learn_output(value, values, active, error_of(output_at(value, values, active), example, loss),
                 by_active, slopes);
  if (layout.heads > Layout::draw_head && !std::isnan(example.drawn)) {
    const std::size_t head = layout.head(Layout::draw_head);
    const float likelihood = 1 / (1 + std::exp(-output_at(head, values, active)));
    learn_output(head, values, active, Losses::heads * (likelihood - example.drawn), by_active,
                 slopes);
  }
  if (layout.heads > Layout::margin_head && !std::isnan(example.margin)) {
    const std::size_t head = layout.head(Layout::margin_head);
    const float error = output_at(head, values, active) - example.margin / Layout::margin_unit;
    learn_output(head, values, active, Losses::heads * std::tanh(error), by_active, slopes);
  }
  for (std::size_t at = 0; example.has_odds && at < Layout::odds_heads; ++at) {
    const std::size_t head = layout.head(Layout::odds_head + at);
    const float likelihood = 1 / (1 + std::exp(-output_at(head, values, active)));
    const float wanted = static_cast<float>(example.odds()[at]) / NetworkExample::certain;
    learn_output(head, values, active, Losses::odds * (likelihood - wanted), by_active, slopes);
  }
  return by_active;
}

HWY_INLINE void learn_policy(const Layout& layout, const float* values, const Lesson& lesson,
                             float weight, const float* clipped, float* by_clipped,
                             Gradient& gradient) {
  const std::size_t count = lesson.nearnesses.size();
  const std::size_t merits = layout.shape_merits(0);
  std::array<float, UINT8_MAX> odds;
  for (std::size_t move = 0; move < count; ++move)
    odds[move] = values[layout.nearness() + lesson.nearnesses[move]];
  for (std::size_t at = 0; const auto [move, row, merits_end] : lesson.move_rows) {
    float merit = values[layout.move_biases() + row] +
                  dot(clipped, values + layout.move_row(row), layout.width);
    for (; at < merits_end; ++at) merit += values[merits + lesson.merits[at]];
    odds[move] += merit;
  }
  const float best = *std::max_element(odds.begin(), odds.begin() + count);
  float total = 0;
  // The floor keeps clear of denormal numbers, which are slow.
  for (std::size_t move = 0; move < count; ++move)
    total += odds[move] = std::exp(std::max(odds[move] - best, -20.0F));

  float* slopes = gradient.slopes.data();
  Gradient::Touched* touched = gradient.touched.data();
  const auto slope_of = [&](std::size_t move) {
    return weight * (odds[move] / total - (move == 0 ? 1.0F : 0.0F));
  };
  for (std::size_t move = 0; move < count; ++move)
    slopes[layout.nearness() + lesson.nearnesses[move]] += slope_of(move);
  for (std::size_t at = 0; const auto [move, row, merits_end] : lesson.move_rows) {
    const float slope = slope_of(move);
    slopes[layout.move_biases() + row] += slope;
    add_scaled(slope, clipped, layout.width, slopes + layout.move_row(row));
    add_scaled(slope, values + layout.move_row(row), layout.width, by_clipped);
    touched[layout.move_row(row) / Gradient::run] = Gradient::Touched::yes;
    for (; at < merits_end; ++at) {
      slopes[merits + lesson.merits[at]] += slope;
      touched[(merits + lesson.merits[at]) / Gradient::run] = Gradient::Touched::yes;
    }
  }
}

float backpropagate(Layout layout, const float* values, const Lesson& lesson, Losses losses,
                    Gradient* gradient) {
  const std::size_t both = 2 * layout.width;
  alignas(64) std::array<float, 2 * Layout::widest> clipped;
  sum_and_clip(layout, values, lesson.viewers[0], clipped.data());
  sum_and_clip(layout, values, lesson.viewers[1], &clipped[layout.width]);
  alignas(64) std::array<float, 2 * Layout::widest> squares;
  if (layout.squares_sums) multiply(1, clipped.data(), clipped.data(), both, squares.data());
  const float* fed = layout.squares_sums ? squares.data() : clipped.data();
  Hidden active;
  for (std::size_t unit = 0; unit < Layout::hidden; ++unit) {
    const float total = dot(fed, values + layout.hidden_row(unit), both);
    active[unit] =
        std::clamp<float>(total + values[layout.hidden_biases() + unit], 0, Layout::hidden_ceiling);
  }
  const float output = output_at(layout.output_weights(), values, active);
  if (gradient == nullptr) return output;

  float* slopes = gradient->slopes.data();
  const Hidden by_active =
      learn_outputs(layout, values, active, lesson.example, losses.loss, slopes);
  alignas(64) std::array<float, 2 * Layout::widest> by_clipped;
  std::fill_n(by_clipped.begin(), both, 0.0F);
  for (std::size_t unit = 0; unit < Layout::hidden; ++unit) {
    if (by_active[unit] == 0 || active[unit] <= 0 || active[unit] >= Layout::hidden_ceiling)
      continue;
    slopes[layout.hidden_biases() + unit] += by_active[unit];
    add_scaled(by_active[unit], fed, both, slopes + layout.hidden_row(unit));
    add_scaled(by_active[unit], values + layout.hidden_row(unit), both, by_clipped.data());
  }
  if (layout.squares_sums) multiply(2, clipped.data(), by_clipped.data(), both, by_clipped.data());
  if (!lesson.nearnesses.empty())
    learn_policy(layout, values, lesson, losses.policy, clipped.data(), by_clipped.data(),
                 *gradient);
  spread(layout, clipped.data(), by_clipped.data(), lesson.viewers[0], *gradient);
  spread(layout, &clipped[layout.width], &by_clipped[layout.width], lesson.viewers[1], *gradient);
  return output;
}

}  // namespace ply::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ply {

float backpropagate(const Layout& layout, const Floats& values, const Lesson& lesson, Losses losses,
                    Gradient* gradient) {
  using Function = decltype(&HWY_STATIC_DISPATCH(backpropagate));
  static const Function fastest = PLYBOARD_RUNNABLE_BUILDS(Function, backpropagate).front().run;
  return fastest(layout, values.data(), lesson, losses, gradient);
}

}  // namespace ply
#endif
