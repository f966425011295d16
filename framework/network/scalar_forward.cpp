#include <algorithm>
#include <array>
#include <bit>

#include "network/forward.hpp"

namespace ply::detail {

namespace {

void change_shapes(const Network& network, std::size_t feature, int sign,
                   std::vector<std::uint32_t>& shown, std::int16_t* sum) {
  const ShapeWindows& windows = network.windows();
  const auto row_of = [&](std::uint32_t window) {
    return &network.values()[network.layout().shape_row(windows.within_rows(shown[window]))];
  };
  for (const auto [window, amount] : windows.of_feature(feature)) {
    const std::int16_t* before = row_of(window);
    shown[window] += sign * amount;
    const std::int16_t* after = row_of(window);
    for (std::size_t i = 0; i < Layout::shape_width; ++i)
      sum[i] = static_cast<std::int16_t>(sum[i] + after[i] - before[i]);
  }
}

void update_one_by_one(const Network& network, Sums& sums, const std::uint64_t* features) {
  const Layout& layout = network.layout();
  const std::size_t words = sums.features.size() / 2;
  for (std::size_t word = 0; word < 2 * words; ++word) {
    const bool second = word >= words;
    std::int16_t* sum = &sums.values[second ? layout.width : 0];
    for (auto changed = sums.features[word] ^ features[word]; changed != 0;
         changed &= changed - 1) {
      const int bit = std::countr_zero(changed);
      const std::size_t feature = 64 * (second ? word - words : word) + bit;
      if (feature >= layout.inputs) break;
      const std::int16_t* row = &network.values()[layout.row(feature)];
      const int sign = (features[word] >> bit & 1) != 0 ? 1 : -1;
      for (std::size_t i = 0; i < layout.width; ++i)
        sum[i] = static_cast<std::int16_t>(sum[i] + sign * row[i]);
      if (layout.shape_rows > 0)
        change_shapes(network, feature, sign, sums.shapes[second ? Side::second : Side::first],
                      sum);
    }
    sums.features[word] = features[word];
  }
}

std::array<std::int32_t, Layout::hidden> hidden_units(const Network& network, const Sums& sums,
                                                      Side mover) {
  const Layout& layout = network.layout();
  const std::span<const std::int16_t> values = network.values();
  std::array<std::int16_t, 2 * Layout::widest> clipped;
  const std::size_t own = mover == Side::first ? 0 : layout.width;
  for (std::size_t i = 0; i < layout.width; ++i) {
    clipped[i] = std::clamp<std::int16_t>(sums.values[own + i], 0, Network::one);
    clipped[layout.width + i] =
        std::clamp<std::int16_t>(sums.values[layout.width - own + i], 0, Network::one);
  }
  for (std::size_t i = 0; layout.squares_sums && i < 2 * layout.width; ++i)
    clipped[i] =
        static_cast<std::int16_t>((clipped[i] * clipped[i] + Network::one / 2) / Network::one);
  std::array<std::int32_t, Layout::hidden> active{};
  for (std::size_t unit = 0; unit < Layout::hidden; ++unit) {
    const std::int16_t* weights = &values[layout.hidden_row(unit)];
    std::int32_t total = 0;
    for (std::size_t i = 0; i < 2 * layout.width; ++i) total += clipped[i] * weights[i];
    total = (total >> Network::fraction_bits) + values[layout.hidden_biases() + unit];
    active[unit] = std::clamp(total, 0, Layout::hidden_ceiling * Network::one);
  }
  return active;
}

}  // namespace

std::int32_t scalar_forward(const Network& network, Sums& sums, const std::uint64_t* features,
                            Side mover) {
  update_one_by_one(network, sums, features);
  const Layout& layout = network.layout();
  sums.active = hidden_units(network, sums, mover);
  std::int32_t output = network.values()[layout.output_bias()] * Network::one;
  for (std::size_t unit = 0; unit < Layout::hidden; ++unit)
    output += sums.active[unit] * network.values()[layout.output_weights() + unit];
  return output;
}

}  // namespace ply::detail
