// Highway compiles this file once for each instruction set.

#include <array>
#include <bit>
#include <cstring>

#include "network/forward.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "network/vector_forward.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ply::detail::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

std::int32_t forward(const Network& network, Sums& sums, const std::uint64_t* features,
                     Side mover) {
  return scalar_forward(network, sums, features, mover);
}

#else

namespace hn = hwy::HWY_NAMESPACE;
using Wide = hn::CappedTag<std::int32_t, Layout::hidden>;
using Narrow = hn::Repartition<std::int16_t, Wide>;

HWY_INLINE void add_row(const std::int16_t* row, std::int16_t sign, std::size_t width,
                        std::int16_t* sum) {
  const Narrow narrow;
  const auto signs = hn::Set(narrow, sign);
  for (std::size_t i = 0; i < width; i += hn::Lanes(narrow)) {
    const auto change = hn::Mul(signs, hn::Load(narrow, row + i));
    hn::Store(hn::Add(hn::Load(narrow, sum + i), change), narrow, sum + i);
  }
}

// Which words differ is gathered first, without branches: a test of each is often mispredicted.
HWY_INLINE void update(const Network& network, std::span<std::uint64_t> had,
                       const std::uint64_t* has, std::int16_t* sum) {
  const Layout layout = network.layout();
  const std::int16_t* values = network.values().data();
  for (std::size_t first = 0; first < had.size(); first += 64) {
    std::uint64_t differing = 0;
    for (std::size_t word = std::min(had.size(), first + 64); word-- > first;)
      differing = 2 * differing + (had[word] != has[word] ? 1 : 0);
    for (; differing != 0; differing &= differing - 1) {
      const std::size_t word = first + std::countr_zero(differing);
      for (auto changed = had[word] ^ has[word]; changed != 0; changed &= changed - 1) {
        const int bit = std::countr_zero(changed);
        if (64 * word + bit >= layout.inputs) break;
        const auto sign = static_cast<std::int16_t>(2 * (has[word] >> bit & 1) - 1);
        add_row(values + layout.row(64 * word + bit), sign, layout.width, sum);
      }
      had[word] = has[word];
    }
  }
}

HWY_INLINE void clip(const std::int16_t* sum, std::size_t width, std::int16_t* clipped) {
  const Narrow narrow;
  for (std::size_t i = 0; i < width; i += hn::Lanes(narrow)) {
    hn::Store(hn::Clamp(hn::Load(narrow, sum + i), hn::Zero(narrow), hn::Set(narrow, Network::one)),
              narrow, clipped + i);
  }
}

// A lane is a hidden unit, and takes two sums at a time, so no total is spread over lanes.
HWY_INLINE hn::Vec<Wide> hidden_totals(const std::int16_t* clipped, std::size_t pairs,
                                       const std::int16_t* weights) {
  const Wide wide;
  const Narrow narrow;
  auto low = hn::Zero(wide);
  auto high = hn::Zero(wide);
  for (std::size_t first = 0; first < pairs; first += 8) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i) {
      std::int32_t both = 0;
      std::memcpy(&both, clipped + 2 * (first + i), sizeof both);
      low = hn::ReorderWidenMulAccumulate(
          wide, hn::BitCast(narrow, hn::Set(wide, both)),
          hn::Load(narrow, weights + 2 * Layout::hidden * (first + i)), low, high);
    }
  }
  return hn::RearrangeToOddPlusEven(low, high);
}

std::int32_t forward(const Network& network, Sums& sums, const std::uint64_t* features,
                     Side mover) {
  const Layout layout = network.layout();
  const std::size_t words = sums.features.size() / 2;
  alignas(64) std::array<std::int16_t, 2 * Layout::widest> clipped;
  for (std::size_t side = 0; side < 2; ++side) {
    std::int16_t* sum = &sums.values[side * layout.width];
    update(network, {&sums.features[side * words], words}, features + side * words, sum);
    clip(sum, layout.width, &clipped[(side ^ static_cast<std::size_t>(mover)) * layout.width]);
  }

  const Wide wide;
  const std::int16_t* values = network.values().data();
  const hn::Rebind<std::int16_t, Wide> to_widen;
  auto outputs = hn::Zero(wide);
  for (std::size_t unit = 0; unit < Layout::hidden; unit += hn::Lanes(wide)) {
    const auto totals = hidden_totals(clipped.data(), layout.width, &network.paired()[2 * unit]);
    const auto biases = hn::LoadU(to_widen, values + layout.hidden_biases() + unit);
    const auto weights = hn::LoadU(to_widen, values + layout.output_weights() + unit);
    const auto active = hn::Clamp(
        hn::Add(hn::ShiftRight<Network::fraction_bits>(totals), hn::PromoteTo(wide, biases)),
        hn::Zero(wide), hn::Set(wide, Layout::hidden_ceiling * Network::one));
    outputs = hn::Add(outputs, hn::Mul(active, hn::PromoteTo(wide, weights)));
  }
  return hn::GetLane(hn::SumOfLanes(wide, outputs)) + values[layout.output_bias()] * Network::one;
}

#endif

}  // namespace ply::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ply::detail {

std::vector<Build<Forward>> forward_passes() { return PLYBOARD_RUNNABLE_BUILDS(Forward, forward); }

}  // namespace ply::detail
#endif
