// What a network sees of a game on the board kit, and how the board's symmetries move that.

#include <algorithm>
#include <cmath>
#include <numeric>

#include <plyboard/detail/board_layout.hpp>

namespace ply::detail {

namespace {

/// The first `count` of `room` features, so that each further one adds what it is worth.
void add_in_ones(Features& features, int& first, int count, int room) {
  for (int one = 0; one < std::min(count, room); ++one) features.add(first + one);
  first += room;
}

int features_of_counter(const Counter& counter) {
  constexpr int most = 64;
  return counter.is_clock ? 0 : std::min(counter.most, most);
}

}  // namespace

std::optional<Symmetry> BoardLayout::turned(Turning turning) const {
  const auto [left, right] = std::ranges::minmax(places_, {}, &Place::column);
  const auto [bottom, top] = std::ranges::minmax(places_, {}, &Place::row);
  Symmetry image(index_of_.size(), -1);
  for (std::size_t index = 0; index < places_.size(); ++index) {
    Place to{places_[index].column - left.column, places_[index].row - bottom.row};
    if (turning.transposes) std::swap(to.column, to.row);
    to.column = turning.reverses_columns ? right.column - to.column : left.column + to.column;
    to.row = turning.reverses_rows ? top.row - to.row : bottom.row + to.row;
    const auto found = std::ranges::find_if(places_, [to](const Place& place) {
      constexpr double near = 0.01;
      return std::abs(place.column - to.column) + std::abs(place.row - to.row) < near;
    });
    if (found == places_.end()) return std::nullopt;
    image[cell_at_[index]] = cell_at_[found - places_.begin()];
  }
  return image;
}

void BoardLayout::number_features() {
  const Symmetric symmetry = equipment_.symmetry;
  for (int bits = 1; bits < 8; ++bits) {
    const Turning turning{(bits & 4) != 0, (bits & 1) != 0, (bits & 2) != 0};
    const bool is_declared = symmetry == Symmetric::fully ||
                             (symmetry == Symmetric::left_to_right && bits == 1) ||
                             (symmetry == Symmetric::by_half_turn && bits == 3);
    if (std::optional<Symmetry> image = is_declared ? turned(turning) : std::nullopt)
      cell_symmetries_.push_back(std::move(*image));
  }

  // The sides share their features where the board can be made to look alike to both, in a way that
  // the symmetries do not disturb.
  std::optional<Symmetry> for_second;
  if (symmetry == Symmetric::fully) {
    for_second = turned({});
  } else if (equipment_.facing == Facing::opposite) {
    for_second = turned({.reverses_rows = true});
  } else if (equipment_.facing == Facing::crosswise && symmetry != Symmetric::left_to_right) {
    for_second = turned({.transposes = true});
  }
  seen_as_ = {index_of_, index_of_};
  for (const int cell : cell_at_) {
    if (for_second) seen_as_.second[cell] = index_of_[(*for_second)[cell]];
  }
  for (const Side viewer : both_sides) {
    sees_cells_as_numbered_[viewer] =
        std::ranges::all_of(cell_at_, [&](int cell) { return seen_as_[viewer][cell] == cell; });
  }

  const auto cells = static_cast<int>(cell_at_.size());
  int others = 1;
  for (const PieceKind& kind : equipment_.pieces) {
    planes_.push_back({plane_features_, plane_features_ + (kind.is_neutral() ? 0 : cells)});
    plane_features_ = planes_.back().second + cells;
    others += 2 * kind.most_in_hand;
  }
  for (const Counter& counter : equipment_.counters) others += features_of_counter(counter);
  viewer_features_ = plane_features_ + others;
  first_feature_ = {0, for_second ? 0 : viewer_features_};
}

FeatureSet BoardLayout::feature_set() const {
  return {"board", first_feature_.second + viewer_features_};
}

void BoardLayout::add_other_features(Side viewer, PerSide<std::span<const std::uint8_t>> hands,
                                     std::span<const std::uint16_t> counters,
                                     Features& features) const {
  int next = first_feature_[viewer] + plane_features_;
  for (const Side side : {viewer, opponent(viewer)}) {
    for (int kind = 0; kind < std::ssize(hands[side]); ++kind)
      add_in_ones(features, next, hands[side][kind], equipment_.pieces[kind].most_in_hand);
  }
  for (int index = 0; index < std::ssize(counters); ++index)
    add_in_ones(features, next, counters[index], features_of_counter(equipment_.counters[index]));
  if (viewer == Side::first) features.add(next);
}

BoardMap BoardLayout::board_map() const {
  BoardMap map{.cells = static_cast<int>(blank_.cells.size()),
               .hexagonal = blank_.cells.front().shape == Shape::hexagon,
               .places = lattice_places(std::span(blank_.cells).first(cell_at_.size())),
               .second_offset = first_feature_.second};
  for (int plane = 0; plane < plane_features_; plane += static_cast<int>(cell_at_.size()))
    map.planes.push_back(plane);
  for (const int cell : cell_at_) map.seen_by_second.push_back(seen_as_.second[cell]);
  return map;
}

Symmetries BoardLayout::feature_symmetries() const {
  Symmetries all;
  for (const Symmetry& of_cells : cell_symmetries_) {
    Symmetry& image = all.emplace_back(feature_set().size);
    std::iota(image.begin(), image.end(), 0);
    for (const int first : {first_feature_.first, first_feature_.second}) {
      for (int plane = first; plane < first + plane_features_;
           plane += static_cast<int>(cell_at_.size())) {
        for (const int cell : cell_at_)
          image[plane + index_of_[cell]] = plane + index_of_[of_cells[cell]];
      }
    }
  }
  return all;
}

}  // namespace ply::detail
