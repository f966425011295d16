#include "network/heads.hpp"

#include "network/scale.hpp"

namespace ply::detail {

double head_output(const Network& network, const Sums& sums, std::size_t head) {
  const std::int16_t* weights = &network.values()[network.layout().head(head)];
  std::int32_t output = weights[Layout::hidden] * Network::one;
  for (std::size_t unit = 0; unit < Layout::hidden; ++unit)
    output += sums.active[unit] * weights[unit];
  return static_cast<double>(output) / (Network::one * Network::one);
}

Odds odds_output(const Network& network, const Sums& sums, Side mover) {
  std::array<double, Layout::odds_heads> heads{};
  for (std::size_t at = 0; at < heads.size(); ++at)  // the logistic function
    heads[at] = (1 + steady_tanh(head_output(network, sums, Layout::odds_head + at) / 2)) / 2;
  Odds odds;
  odds.wins[mover] = {heads[0], heads[1], heads[2]};
  odds.wins[opponent(mover)] = {1 - heads[0], heads[3], heads[4]};
  return odds;
}

std::array<double, Layout::odds_heads> as_heads(const Odds& odds, Side mover) {
  const auto& wins = odds.wins[mover];
  const auto& losses = odds.wins[opponent(mover)];
  return {wins[0], wins[1], wins[2], losses[1], losses[2]};
}

Policy::Policy(const Network& network)
    : network_(network),
      rows_(network.inputs().board),
      known_(rows_.count()),
      clipped_(network.layout().width) {}

std::span<const int> Policy::merits(const Sums& sums, Side mover, std::span<const MoveEnds> moves,
                                    int last_cell) {
  constexpr int most = 32 * Network::one;
  const std::int16_t* own = &sums.values[mover == Side::first ? 0 : clipped_.size()];
  for (std::size_t i = 0; i < clipped_.size(); ++i)
    clipped_[i] = std::clamp<std::int16_t>(own[i], 0, Network::one);
  const std::int16_t* for_nearness = &network_.values()[network_.layout().nearness()];
  const int last = rows_.seen_by(mover, last_cell);
  ++calls_;
  merits_.resize(moves.size());
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const MoveEnds move{rows_.seen_by(mover, moves[i].from), rows_.seen_by(mover, moves[i].to)};
    int merit = for_nearness[rows_.nearness(move.to, last)];
    rows_.for_each(mover, move, [&](int row, int cell) {
      if (known_[row].call != calls_) known_[row] = {calls_, merit_of_row(sums, mover, row, cell)};
      merit += known_[row].merit;
    });
    merits_[i] = std::clamp(merit, -most, most);
  }
  return merits_;
}

int Policy::merit_of_row(const Sums& sums, Side mover, int row, int cell) const {
  const Layout& layout = network_.layout();
  const std::int16_t* values = network_.values().data();
  const std::int16_t* weights = values + layout.move_row(row);
  const std::int16_t* clipped = clipped_.data();
  int total = 0;
  // An inner loop of fixed length is one that the compiler makes vectors of.
  for (std::size_t first = 0; first < layout.width; first += Layout::width_step) {
    for (std::size_t i = 0; i < Layout::width_step; ++i)
      total += clipped[first + i] * weights[first + i];
  }
  total = (total >> Network::fraction_bits) + values[layout.move_biases() + row];
  const std::int16_t* for_shapes = values + layout.shape_merits(0);
  const std::uint32_t* shown = sums.shapes[mover].data();
  const ShapeWindows& windows = network_.windows();
  for (const auto [window, place] : windows.of_cell(cell))
    total += for_shapes[windows.within_rows(shown[window]) * Layout::cells_in_a_shape + place];
  return total;
}

}  // namespace ply::detail
