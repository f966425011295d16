#include "network/cell_features.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace ply::detail {

CellFeatures::CellFeatures(const ViewFeatures& view, const CellReader& reader)
    : tracker_(reader), per_cell_(view.per_cell()), per_side_(static_cast<int>(view.size() / 2)) {
  for (const CellReader::Content& content : reader.contents())
    slots_.push_back(view.slots_of(content.owner, content.kind, content.count));
}

bool CellFeatures::update(PositionBytes position, Side mover, std::span<std::uint64_t> words) {
  const std::span<const CellReader::ContentId> contents = tracker_.read(position, mover);
  if (contents.empty()) {
    listed_.clear();
    return false;
  }
  if (listed_.empty()) {
    std::ranges::fill(words, 0);
    listed_.assign(contents.size(), CellReader::empty);
  }
  // Which cells differ is gathered first, without branches: a test of each is often mispredicted.
  for (std::size_t first = 0; first < contents.size(); first += 64) {
    std::uint64_t differing = 0;
    for (std::size_t cell = std::min(contents.size(), first + 64); cell-- > first;)
      differing = 2 * differing + (contents[cell] != listed_[cell] ? 1 : 0);
    for (; differing != 0; differing &= differing - 1) {
      const int cell = static_cast<int>(first) + std::countr_zero(differing);
      toggle(cell, std::exchange(listed_[cell], contents[cell]), words);
      toggle(cell, contents[cell], words);
    }
  }
  return true;
}

void CellFeatures::toggle(int cell, CellReader::ContentId content,
                          std::span<std::uint64_t> words) const {
  const auto [first, count] = slots_[content];
  const std::size_t second_viewer = 64 * (words.size() / 2) + per_side_;
  for (int slot = first; slot < first + count; ++slot) {
    const std::size_t feature = cell * per_cell_ + slot;
    for (const std::size_t bit : {feature, second_viewer + feature})
      words[bit / 64] ^= std::uint64_t{1} << bit % 64;
  }
}

const CellReader* cell_reader_for(const Inputs& inputs, const State& like) {
  if (!inputs.reads_view() || inputs.view.dice > 0) return nullptr;
  const CellReader* reader = cell_reader_for(like);
  return reader != nullptr && reader->cells() == inputs.view.cells ? reader : nullptr;
}

}  // namespace ply::detail
