#include "learn/lesson.hpp"

namespace ply {

LessonMaker::LessonMaker(const Inputs& inputs, Symmetries symmetries)
    : map_(inputs.board),
      rows_(inputs.board),
      windows_(windows_of(inputs)),
      symmetries_(std::move(symmetries)) {}

const Lesson& LessonMaker::make(const NetworkExample& example, std::size_t symmetry) {
  const Symmetry* image = symmetry > 0 ? &symmetries_[symmetry - 1] : nullptr;
  lesson_.example = example;
  look(opponent(example.mover), {example.features + example.own, example.opposing}, image,
       lesson_.viewers[1]);
  look(example.mover, {example.features, example.own}, image, lesson_.viewers[0]);
  list_moves(example, image);
  return lesson_;
}

void LessonMaker::look(Side side, std::span<const std::uint16_t> features, const Symmetry* symmetry,
                       Lesson::Viewer& viewer) {
  viewer.features.assign(features.begin(), features.end());
  if (symmetry != nullptr) {
    for (std::uint16_t& feature : viewer.features) feature = (*symmetry)[feature];
  }
  if (windows_.rows() == 0) return;
  const std::span<const std::uint32_t> empty = windows_.empty_rows(side);
  shown_.assign(empty.begin(), empty.end());
  for (const std::uint16_t feature : viewer.features) {
    for (const auto [window, amount] : windows_.of_feature(feature)) shown_[window] += amount;
  }
  viewer.shapes.resize(shown_.size());
  std::size_t count = 0;
  for (std::size_t window = 0; window < shown_.size(); ++window) {
    viewer.shapes[count] = shown_[window] = windows_.within_rows(shown_[window]);
    count += shown_[window] != empty[window] ? 1 : 0;
  }
  viewer.shapes.resize(count);
}

void LessonMaker::list_moves(const NetworkExample& example, const Symmetry* symmetry) {
  lesson_.nearnesses.clear();
  lesson_.move_rows.clear();
  lesson_.merits.clear();
  const NetworkExample::Input* cells = example.features + example.own + example.opposing;
  const int last_cell = image_of(example.last_cell, symmetry);
  for (std::uint32_t move = 0; move < example.moves; ++move, cells += 2) {
    const detail::MoveEnds ends{image_of(cells[0], symmetry), image_of(cells[1], symmetry)};
    lesson_.nearnesses.push_back(rows_.nearness(ends.to, last_cell));
    rows_.for_each(example.mover, ends, [&](int row, int cell) {
      const std::span<const ShapeWindows::Part> parts = windows_.of_cell(cell);
      const std::size_t first = lesson_.merits.size();
      lesson_.merits.resize(first + parts.size());
      std::uint32_t* merit = lesson_.merits.data() + first;
      for (const auto [window, place] : parts)
        *merit++ = shown_[window] * Layout::cells_in_a_shape + place;
      lesson_.move_rows.push_back({move, static_cast<std::uint32_t>(row),
                                   static_cast<std::uint32_t>(lesson_.merits.size())});
    });
  }
}

// A symmetry moves a cell as it moves that cell's features.
int LessonMaker::image_of(NetworkExample::Input cell, const Symmetry* symmetry) const {
  if (cell == NetworkExample::no_cell) return MoveRows::nowhere;
  if (symmetry == nullptr || cell >= map_.places.size()) return cell;
  const int plane = map_.planes.front();
  return std::clamp(((*symmetry)[plane + cell * map_.stride] - plane) / map_.stride, 0,
                    map_.cells - 1);
}

}  // namespace ply
