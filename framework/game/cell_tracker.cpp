#include <algorithm>
#include <bit>
#include <utility>

#include <plyboard/detail/cell_reader.hpp>

namespace ply::detail {

CellTracker::CellTracker(const CellReader& reader) : reader_(reader) {}

std::span<const CellReader::ContentId> CellTracker::read(PositionBytes position, Side mover) {
  const CellReader::Wiring& wiring = reader_.wiring_[mover];
  Last& last = last_[mover];
  if (last.words.empty()) {
    for (const CellReader::Bits& bits : wiring.telling) last.words.push_back(bits.of(position));
    for (int cell = 0; cell < reader_.cells(); ++cell)
      last.contents.push_back(reader_.read(position, mover, cell));
    last.unknown = std::ranges::count(last.contents, CellReader::unknown);
  }

  std::uint64_t unforeseen = 0;
  for (std::size_t word = 0; word < last.words.size(); ++word) {
    unforeseen |= wiring.fixed[word].of(position) ^ wiring.fixed_values[word];
    const std::uint64_t now = wiring.telling[word].of(position);
    int just_read = -1;
    for (auto changed = now ^ std::exchange(last.words[word], now); changed != 0;
         changed &= changed - 1) {
      for (const int cell : wiring.cells_of_bit[64 * word + std::countr_zero(changed)]) {
        if (std::exchange(just_read, cell) == cell) continue;
        CellReader::ContentId& content = last.contents[cell];
        last.unknown -= content == CellReader::unknown ? 1 : 0;
        content = reader_.read(position, mover, cell);
        last.unknown += content == CellReader::unknown ? 1 : 0;
      }
    }
  }
  if (unforeseen != 0 || last.unknown > 0) return {};
  return last.contents;
}

}  // namespace ply::detail
