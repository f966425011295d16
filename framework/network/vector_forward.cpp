// Highway compiles this file once for each instruction set.

#include <array>
#include <bit>
#include <cstring>
#include <utility>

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

/// The features that a side has gained or lost. In one list, as the end of each is mispredicted.
struct Changes {
  std::span<const std::uint16_t> features;
  const std::uint64_t* has;

  /// 1 for one that it has gained, and -1 for one that it has lost.
  int sign_of(std::uint32_t feature) const {
    return static_cast<int>(has[feature / 64] >> feature % 64 & 1) * 2 - 1;
  }
};

// Writes `first + i` for each bit `i`, and returns the end of those. Some are written in vain,
// which costs less than a loop whose length cannot be foreseen.
HWY_INLINE std::uint16_t* list_bits(std::uint64_t bits, std::uint64_t first, std::uint16_t* list) {
#if HWY_ARCH_X86_64 && HWY_TARGET <= HWY_AVX2
  std::uint16_t* end = list + std::popcount(bits);
  do {
#pragma GCC unroll 4
    for (int i = 0; i < Sums::listed_at_once; ++i, bits &= bits - 1) {
      *list++ = static_cast<std::uint16_t>(first + _tzcnt_u64(bits));  // with no test for 0
      asm("" ::: "memory");  // or they are gathered into a vector, which takes longer
    }
  } while (bits != 0);
  return end;
#else
  // Older processors may have no instruction that counts bits.
  do {
#pragma GCC unroll 4
    for (int i = 0; i < Sums::listed_at_once; ++i, bits &= bits - 1) {
      *list = static_cast<std::uint16_t>(first + std::countr_zero(bits));
      list += bits != 0 ? 1 : 0;
    }
  } while (bits != 0);
  return list;
#endif
}

// Each part of the sum stays in registers while all the rows go by.
template <std::size_t Vectors>
HWY_NOINLINE void change_part(Changes changes, const std::int16_t* rows, std::size_t width,
                              std::int16_t* sum) {
  const Narrow narrow;
  constexpr std::size_t lanes = hn::MaxLanes(narrow);
  hn::Vec<Narrow> totals[Vectors];  // NOLINT(modernize-avoid-c-arrays): kept in registers
#pragma GCC unroll 8
  for (std::size_t i = 0; i < Vectors; ++i) totals[i] = hn::Load(narrow, sum + i * lanes);
  for (const std::uint32_t feature : changes.features) {
    const auto sign = hn::Set(narrow, static_cast<std::int16_t>(changes.sign_of(feature)));
    const std::int16_t* row = rows + feature * width;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < Vectors; ++i)
      totals[i] = hn::Add(totals[i], hn::Mul(sign, hn::Load(narrow, row + i * lanes)));
  }
#pragma GCC unroll 8
  for (std::size_t i = 0; i < Vectors; ++i) hn::Store(totals[i], narrow, sum + i * lanes);
}

HWY_INLINE void change_sum(Changes changes, const std::int16_t* rows, std::size_t width,
                           std::int16_t* sum) {
  constexpr std::size_t lanes = hn::MaxLanes(Narrow());
  constexpr std::size_t step = Layout::width_step;
  constexpr std::size_t widest_part = std::min(4 * step, 8 * lanes);
  std::size_t first = 0;
  for (; first + widest_part <= width; first += widest_part)
    change_part<widest_part / lanes>(changes, rows + first, width, sum + first);
  if (first + 2 * step <= width) {
    change_part<2 * step / lanes>(changes, rows + first, width, sum + first);
    first += 2 * step;
  }
  if (first < width) change_part<step / lanes>(changes, rows + first, width, sum + first);
}

// Lists the windows that the feature is the first to change, from `listed` on, and returns their
// end.
HWY_INLINE std::uint32_t* note_change(std::span<const ShapeWindows::Part> parts, std::uint32_t sign,
                                      std::uint32_t* changes, std::uint32_t* listed) {
  for (const auto [window, amount] : parts) {
    *listed = window;
    listed += changes[window] == 0 ? 1 : 0;
    changes[window] += sign * amount;
  }
  return listed;
}

HWY_NOINLINE void change_shapes(const Network& network, Changes features, Sums& sums, Side side,
                                std::int16_t* sum) {
  std::uint32_t* changes = sums.shape_changes.data();
  std::uint32_t* shown = sums.shapes[side].data();
  std::uint32_t* listed = sums.changed_windows.data();
  for (const std::uint32_t feature : features.features) {
    listed = note_change(network.windows().of_feature(feature), features.sign_of(feature), changes,
                         listed);
  }
  const std::span<const std::uint32_t> windows(sums.changed_windows.data(), listed);

  const Narrow narrow;
  constexpr std::size_t lanes = hn::MaxLanes(narrow);
  constexpr std::size_t vectors = Layout::shape_width / lanes;
  const std::int16_t* rows = &network.values()[network.layout().shape_row(0)];
  const auto last_row = static_cast<std::uint32_t>(network.layout().shape_rows - 1);
  hn::Vec<Narrow> totals[vectors];  // NOLINT(modernize-avoid-c-arrays): kept in registers
#pragma GCC unroll 4
  for (std::size_t i = 0; i < vectors; ++i) totals[i] = hn::Load(narrow, sum + i * lanes);
  for (const std::uint32_t window : windows) {
    const std::int16_t* before = rows + std::min(shown[window], last_row) * Layout::shape_width;
    shown[window] += std::exchange(changes[window], 0);
    const std::int16_t* after = rows + std::min(shown[window], last_row) * Layout::shape_width;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < vectors; ++i)
      totals[i] = hn::Add(totals[i], hn::Sub(hn::Load(narrow, after + i * lanes),
                                             hn::Load(narrow, before + i * lanes)));
  }
#pragma GCC unroll 4
  for (std::size_t i = 0; i < vectors; ++i) hn::Store(totals[i], narrow, sum + i * lanes);
}

/// A bit for each of up to 64 words.
HWY_INLINE std::uint64_t differing_words(const std::uint64_t* had, const std::uint64_t* has,
                                         std::size_t count) {
  const hn::CappedTag<std::uint64_t, 8> tag;
  std::uint64_t differing = 0;
  std::size_t word = 0;
  for (; word + hn::Lanes(tag) <= count; word += hn::Lanes(tag)) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(tag, hn::Ne(hn::LoadU(tag, had + word), hn::LoadU(tag, has + word)),
                      bits.data());
    differing |= std::uint64_t{bits[0]} << word;
  }
  for (; word < count; ++word) differing |= std::uint64_t{had[word] != has[word]} << word;
  return differing;
}

// For up to 64 words, of which the first has the feature `first`. Which of them differ is gathered
// beforehand, without branches: a test of each is often mispredicted.
HWY_NOINLINE std::uint16_t* list_changes(std::uint64_t* had, const std::uint64_t* has,
                                         std::size_t words, std::size_t first,
                                         std::uint16_t* listed) {
  for (std::uint64_t left = differing_words(had, has, words); left != 0; left &= left - 1) {
    const std::uint64_t word = std::countr_zero(left);
    const std::uint64_t now = has[word];
    listed = list_bits(std::exchange(had[word], now) ^ now, first + 64 * word, listed);
  }
  return listed;
}

HWY_INLINE Changes take_changes(Sums& sums, std::size_t inputs, std::span<std::uint64_t> had,
                                const std::uint64_t* has) {
  std::uint16_t* listed = sums.changed.data();
  for (std::size_t word = 0; word < had.size(); word += 64) {
    listed = list_changes(&had[word], has + word, std::min<std::size_t>(had.size() - word, 64),
                          64 * word, listed);
  }
  // A faulty game may list a feature past the last, which has no row.
  while (listed != sums.changed.data() && listed[-1] >= inputs) --listed;
  return {{sums.changed.data(), listed}, has};
}

HWY_INLINE void update(const Network& network, Sums& sums, std::size_t side,
                       const std::uint64_t* has) {
  const Layout& layout = network.layout();
  const std::size_t words = sums.features.size() / 2;
  const Changes changes =
      take_changes(sums, layout.inputs, {&sums.features[side * words], words}, has);
  std::int16_t* sum = &sums.values[side * layout.width];
  change_sum(changes, network.values().data(), layout.width, sum);
  if (layout.shape_rows > 0) change_shapes(network, changes, sums, static_cast<Side>(side), sum);
}

HWY_INLINE void activate(const Layout& layout, const std::int16_t* sum, std::int16_t* fed) {
  constexpr int room =
      (15 - Network::fraction_bits) / 2;  // so that a product is scaled as a sum is
  const Narrow narrow;
  const auto clipped = [&](std::size_t i) HWY_ATTR {
    return hn::Clamp(hn::Load(narrow, sum + i), hn::Zero(narrow), hn::Set(narrow, Network::one));
  };
  const std::size_t width = layout.width;
  if (!layout.squares_sums) {
    for (std::size_t i = 0; i < width; i += hn::Lanes(narrow))
      hn::Store(clipped(i), narrow, fed + i);
    return;
  }
  for (std::size_t i = 0; i < width; i += hn::Lanes(narrow)) {
    const auto scaled = hn::ShiftLeft<room>(clipped(i));
    hn::Store(hn::MulFixedPoint15(scaled, scaled), narrow, fed + i);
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

#if HWY_TARGET == HWY_AVX3

// The same with VNNI's one instruction for both steps, which Highway does not offer. That is slow
// to give its result, so four totals take turns.
HWY_INLINE hn::Vec<Wide> fused_totals(const std::int16_t* clipped, std::size_t pairs,
                                      const std::int16_t* weights) {
  const Wide wide;
  const auto add_pair = [&](hn::Vec<Wide>& total, std::size_t pair) HWY_ATTR {
    std::int32_t both = 0;
    std::memcpy(&both, clipped + 2 * pair, sizeof both);
    asm("vpdpwssd %2, %1, %0"
        : "+v"(total.raw)
        : "v"(hn::Set(wide, both).raw),
          "v"(hn::Load(Narrow(), weights + 2 * Layout::hidden * pair).raw));
  };
  std::array totals{hn::Zero(wide), hn::Zero(wide), hn::Zero(wide), hn::Zero(wide)};
  for (std::size_t first = 0; first < pairs; first += totals.size()) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < totals.size(); ++i) add_pair(totals[i], first + i);
  }
  return hn::Add(hn::Add(totals[0], totals[1]), hn::Add(totals[2], totals[3]));
}

#endif

template <auto Totals>
std::int32_t forward_by(const Network& network, Sums& sums, const std::uint64_t* features,
                        Side mover) {
  const Layout& layout = network.layout();
  const std::size_t words = sums.features.size() / 2;
  alignas(64) std::array<std::int16_t, 2 * Layout::widest> clipped;
  for (std::size_t side = 0; side < 2; ++side) {
    update(network, sums, side, features + side * words);
    activate(layout, &sums.values[side * layout.width],
             &clipped[(side ^ static_cast<std::size_t>(mover)) * layout.width]);
  }

  const Wide wide;
  const std::int16_t* values = network.values().data();
  const hn::Rebind<std::int16_t, Wide> to_widen;
  auto outputs = hn::Zero(wide);
  for (std::size_t unit = 0; unit < Layout::hidden; unit += hn::Lanes(wide)) {
    const auto totals = Totals(clipped.data(), layout.width, &network.paired()[2 * unit]);
    const auto biases = hn::LoadU(to_widen, values + layout.hidden_biases() + unit);
    const auto weights = hn::LoadU(to_widen, values + layout.output_weights() + unit);
    const auto active = hn::Clamp(
        hn::Add(hn::ShiftRight<Network::fraction_bits>(totals), hn::PromoteTo(wide, biases)),
        hn::Zero(wide), hn::Set(wide, Layout::hidden_ceiling * Network::one));
    hn::StoreU(active, wide, &sums.active[unit]);
    outputs = hn::Add(outputs, hn::Mul(active, hn::PromoteTo(wide, weights)));
  }
  return hn::GetLane(hn::SumOfLanes(wide, outputs)) + values[layout.output_bias()] * Network::one;
}

std::int32_t forward(const Network& network, Sums& sums, const std::uint64_t* features,
                     Side mover) {
  return forward_by<hidden_totals>(network, sums, features, mover);
}

#endif

}  // namespace ply::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ply::detail {

std::vector<Build<Forward>> forward_passes() {
  std::vector<Build<Forward>> passes = PLYBOARD_RUNNABLE_BUILDS(Forward, forward);
#if HWY_TARGETS & HWY_AVX3
  // Second, for the benchmark: it measures no faster than plain AVX-512.
  const Build<Forward> fused{"VNNI", &N_AVX3::forward_by<N_AVX3::fused_totals>,
                             HWY_TARGET_STR_AVX3 ",avx512vnni"};
  if (has_all(processor_extensions(), fused.extensions)) passes.insert(passes.begin() + 1, fused);
#endif
  return passes;
}

}  // namespace ply::detail
#endif
