#include "tables/table_index.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace ply {

namespace {

// The first group's symmetries are looked up, where it can stand in no more ways than this.
constexpr std::uint64_t most_standard_forms = 1 << 20;

}  // namespace

// Pieces that advance come first, so that a slice is in one piece. Of the others the largest group
// leads, as few of its sets are their own images.
std::vector<TableIndex::Group> TableIndex::groups_of(const TableScheme& scheme,
                                                     const Material& material) {
  std::vector<Group> groups;
  for (int number = 0; number < Material::most_groups; ++number) {
    if (material.on_board[number] == 0) continue;
    Group& group = groups.emplace_back(Group{.number = number, .count = material.on_board[number]});
    for (const int advance : scheme.advance_of(number)) {
      if (advance >= 0) group.cells.push_back(group.places.size());
      group.places.push_back(static_cast<std::int16_t>(advance >= 0 ? group.cells.size() - 1 : -1));
    }
  }
  std::ranges::sort(groups, {}, [&](const Group& group) {
    return std::tuple(!scheme.advances(group.number), group.places.empty(), -group.count,
                      group.number);
  });
  int first = 0;
  for (Group& group : groups) {
    group.first = first;
    group.choices =
        group.places.empty() ? scheme.pieces().cells - first : static_cast<int>(group.cells.size());
    first += group.count;
  }
  return groups;
}

double TableIndex::rough_size(const TableScheme& scheme, const Material& material) {
  double size = 1;
  for (const Group& group : groups_of(scheme, material)) {
    for (int piece = 0; piece < group.count; ++piece)
      size *= std::max(group.choices - piece, 0) / (piece + 1.0);
  }
  return size / static_cast<double>(scheme.symmetries_of(material).size() + 1);
}

TableIndex::TableIndex(const TableScheme& scheme, const Material& material)
    : scheme_(scheme),
      material_(material),
      groups_(groups_of(scheme, material)),
      stride_(scheme.pieces().cells + 1) {
  const int most = std::ranges::max(material.on_board);
  binomials_.resize(static_cast<std::size_t>(most + 1) * stride_);
  std::fill_n(binomials_.begin(), stride_, 1);
  for (int count = 1; count <= most; ++count) {
    for (int from = 1; from < stride_; ++from)
      binomials_[count * stride_ + from] = choose(from - 1, count) + choose(from - 1, count - 1);
  }
  for (Group& group : groups_) {
    first_of_group_[group.number] = group.first;
    on_board_ += group.count;
    group.digits = choose(std::max(group.choices, 0), group.count);
  }
  if (!groups_.empty() && groups_.front().digits <= most_standard_forms) find_standard_forms();
  for (const Group& group : groups_) {
    size_ *= group.digits;
    if (!scheme.advances(group.number)) slice_size_ *= group.digits;
  }
}

// A set's standard form is its image of the lowest rank.
void TableIndex::find_standard_forms() {
  const std::vector<int> symmetries = scheme_.symmetries_of(material_);
  if (symmetries.empty()) return;
  Group& group = groups_.front();
  standard_forms_.resize(group.digits);
  for (std::uint32_t own = 0; own < group.digits; ++own) {
    Cells cells{};
    unrank(group, own, cells);
    std::uint64_t lowest = own;
    for (const int number : symmetries) {
      const Symmetry& symmetry = scheme_.pieces().symmetries[number];
      Cells image{};
      for (int piece = 0; piece < group.count; ++piece) image[piece] = symmetry[cells[piece]];
      const std::uint64_t other = rank(group, image);
      if (other >= lowest || standard_forms_[other].symmetry != nullptr) continue;
      lowest = other;
      standard_forms_[own] = {standard_forms_[other].digit, symmetry.data()};
    }
    if (lowest < own) continue;
    standard_forms_[own].digit = rank_of_digit_.size();
    rank_of_digit_.push_back(own);
  }
  group.digits = rank_of_digit_.size();
}

// The combinatorial number system. Counting the lower cells has no branch to mispredict, as
// sorting them would.
inline std::uint64_t TableIndex::rank(const Group& group, const Cells& cells) const {
  const int end = group.first + group.count;
  std::uint64_t rank = 0;
  for (int piece = group.first; piece < end; ++piece) {
    const int cell = cells[piece];
    int order = 1;
    for (int other = group.first; other < end; ++other) order += cells[other] < cell ? 1 : 0;
    int place = cell;
    if (group.places.empty()) {
      for (int other = 0; other < group.first; ++other) place -= cells[other] < cell ? 1 : 0;
    } else {
      place = group.places[cell];
    }
    if (place < 0) return absent;
    rank += choose(place, order);
  }
  return rank;
}

void TableIndex::unrank(const Group& group, std::uint64_t rank, Cells& cells) const {
  int place = group.choices;
  for (int order = group.count; order > 0; --order) {
    const std::uint64_t* row = &binomials_[static_cast<std::size_t>(order) * stride_];
    place = static_cast<int>(std::upper_bound(row, row + place, rank) - row) - 1;
    rank -= row[place];
    int cell = group.places.empty() ? place : group.cells[place];
    for (int passed = -1; group.places.empty() && passed != cell;) {
      passed = std::exchange(cell, place);
      for (int other = 0; other < group.first; ++other) cell += cells[other] <= passed ? 1 : 0;
    }
    cells[group.first + order - 1] = cell;
  }
}

std::uint64_t TableIndex::index_of(const Placement& placement) const {
  if (groups_.empty()) return 0;
  const bool swapped = scheme_.is_swapped(placement);
  const int* turned = scheme_.pieces().for_other_side.data();
  Cells cells;
  std::array<std::uint8_t, Material::most_groups> next = first_of_group_;
  for (const Placement::Piece& piece : placement) {
    if (piece.cell == Placement::in_hand) continue;
    if (piece.cell >= stride_ - 1) return absent;
    cells[next[scheme_.group_of(piece, swapped)]++] = swapped ? turned[piece.cell] : piece.cell;
  }
  std::uint64_t index = rank(groups_.front(), cells);
  if (index == absent) return absent;
  if (!standard_forms_.empty()) {
    const StandardForm form = standard_forms_[index];
    index = form.digit;
    for (int piece = 0; form.symmetry != nullptr && piece < on_board_; ++piece)
      cells[piece] = form.symmetry[cells[piece]];
  }
  for (const Group& group : std::span(groups_).subspan(1)) {
    const std::uint64_t digit = rank(group, cells);
    if (digit >= group.digits) return absent;
    index = index * group.digits + digit;
  }
  return index;
}

void TableIndex::cells_at(std::uint64_t index, Cells& cells) const {
  std::array<std::uint64_t, Placement::most_pieces> digits;
  for (std::size_t group = groups_.size(); group-- > 0; index /= groups_[group].digits)
    digits[group] = index % groups_[group].digits;
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    const bool is_standard = group == 0 && !rank_of_digit_.empty();
    unrank(groups_[group], is_standard ? rank_of_digit_[digits[0]] : digits[group], cells);
  }
}

bool TableIndex::placement_at(std::uint64_t index, Placement& placement) const {
  Cells cells;
  cells_at(index, cells);
  placement.mover = material_.mover;
  placement.counters = material_.counters;
  placement.clock = placement.size = 0;
  for (const Group& group : groups_) {
    for (int piece = group.first; piece < group.first + group.count; ++piece) {
      if (!group.places.empty() &&
          std::count(cells.begin(), cells.begin() + group.first, cells[piece]) > 0)
        return false;
      placement.add(Material::owner_of(group.number), Material::kind_of(group.number),
                    cells[piece]);
    }
  }
  for (int group = 0; group < 2 * std::ssize(scheme_.pieces().kinds); ++group) {
    for (int held = 0; held < material_.in_hand[group]; ++held)
      placement.add(Material::owner_of(group), Material::kind_of(group), Placement::in_hand);
  }
  return true;
}

int TableIndex::advance_in(std::uint64_t slice) const {
  Cells cells;
  cells_at(slice * slice_size_, cells);
  int total = 0;
  for (const Group& group : groups_) {
    const std::vector<int>& advance = scheme_.advance_of(group.number);
    for (int piece = 0; piece < group.count && !advance.empty(); ++piece)
      total += advance[cells[group.first + piece]];
  }
  return total;
}

}  // namespace ply
