// Highway compiles this file once for each instruction set.

#include "learn/adam.hpp"

#include <span>
#include <utility>

#include "network/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/adam.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ply::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

HWY_INLINE void step_values(AdamState& state, std::span<float* const> gradients, std::size_t first,
                            std::size_t last, const AdamStep& step) {
  const hn::CappedTag<float, 16> tag;
  // Keeps the means of unused features from fading into denormal numbers, which are slow.
  const auto trace = hn::Set(tag, 1e-15F);
  const auto epsilon = hn::Set(tag, step.epsilon);
  for (std::size_t i = first; i < last; i += hn::Lanes(tag)) {
    auto slope = trace;
    for (float* gradient : gradients) {
      slope = hn::Add(slope, hn::Load(tag, &gradient[i]));
      hn::Store(hn::Zero(tag), tag, &gradient[i]);
    }
    const auto mean = hn::MulAdd(hn::Sub(hn::Load(tag, &state.mean[i]), slope),
                                 hn::Set(tag, AdamStep::mean_decay), slope);
    const auto squared = hn::Mul(slope, slope);
    const auto square = hn::MulAdd(hn::Sub(hn::Load(tag, &state.square[i]), squared),
                                   hn::Set(tag, step.square_decay), squared);
    const auto value =
        hn::NegMulAdd(hn::Set(tag, step.rate), hn::Div(mean, hn::Add(hn::Sqrt(square), epsilon)),
                      hn::Mul(hn::Load(tag, &state.values[i]), hn::Set(tag, step.kept)));
    hn::Store(mean, tag, &state.mean[i]);
    hn::Store(square, tag, &state.square[i]);
    hn::Store(hn::Clamp(value, hn::Set(tag, -step.limit), hn::Set(tag, step.limit)), tag,
              &state.values[i]);
  }
}

void take_step(AdamState& state, std::size_t first, std::size_t last, const AdamStep& step) {
  std::vector<float*> touched(state.gradients.size());
  const std::size_t row = step.row > 0 ? step.row : last - first;
  for (std::size_t start = first; start < last; start += row) {
    std::size_t count = 0;
    for (Gradient& gradient : state.gradients) {
      touched[count] = gradient.slopes.data();
      const auto mark =
          std::exchange(gradient.touched[start / Gradient::run], Gradient::Touched::no);
      count += step.row == 0 || mark == Gradient::Touched::yes ? 1 : 0;
    }
    if (count > 0) step_values(state, std::span(touched).first(count), start, start + row, step);
  }
}

}  // namespace ply::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ply {

void take_step(AdamState& state, std::size_t first, std::size_t last, const AdamStep& step) {
  using Function = decltype(&HWY_STATIC_DISPATCH(take_step));
  static const Function fastest = PLYBOARD_RUNNABLE_BUILDS(Function, take_step).front().run;
  fastest(state, first, last, step);
}

}  // namespace ply
#endif
