// What endgame tables see of a game on the board kit.

#include <algorithm>

#include <plyboard/detail/board_layout.hpp>

namespace ply::detail {

namespace {

/// The first counter that is a clock; past the last counter if none is.
int clock_among(const Equipment& equipment) {
  return static_cast<int>(std::ranges::find(equipment.counters, true, &Counter::is_clock) -
                          equipment.counters.begin());
}

}  // namespace

TablePieces BoardLayout::table_pieces() const {
  TablePieces all{.cells = static_cast<int>(cell_at_.size())};
  for (const PieceKind& kind : equipment_.pieces)
    all.kinds.push_back({.name = std::string(kind.name), .is_neutral = kind.is_neutral()});
  for (const Symmetry& of_cells : cell_symmetries_) {
    Symmetry& image = all.symmetries.emplace_back();
    for (const int cell : cell_at_) image.push_back(index_of_[of_cells[cell]]);
  }
  // A counter may well be one side's.
  const bool counts_only_plies = equipment_.counters.size() <= 1 && clock_among(equipment_) == 0;
  if (first_feature_.second == 0 && counts_only_plies) {
    for (const int cell : cell_at_) all.for_other_side.push_back(seen_as_.second[cell]);
  }
  return all;
}

void BoardLayout::pack_counters(std::span<const std::uint16_t> counters,
                                Placement& placement) const {
  const int clock = clock_among(equipment_);
  for (int index = equipment_.counters.size() - 1; index >= 0; --index) {
    if (index == clock) {
      placement.clock = counters[index];
    } else {
      placement.counters =
          placement.counters * (equipment_.counters[index].most + 1) + counters[index];
    }
  }
}

void BoardLayout::unpack_counters(const Placement& placement,
                                  std::span<std::uint16_t> counters) const {
  const int clock = clock_among(equipment_);
  std::uint64_t rest = placement.counters;
  for (int index = 0; index < equipment_.counters.size(); ++index) {
    const int most = equipment_.counters[index].most;
    counters[index] = index == clock ? std::min(placement.clock, most) : rest % (most + 1);
    if (index != clock) rest /= most + 1;
  }
}

}  // namespace ply::detail
