#pragma once

#include "learn/network_examples.hpp"
#include "network/network.hpp"

namespace ply {

/// An example under one symmetry, with every row that it calls on looked up.
struct Lesson {
  struct Viewer {
    std::vector<std::uint16_t> features;
    std::vector<std::uint32_t> shapes;  ///< the rows of the windows that are not empty
  };
  /// One of the one or two that a move has.
  struct MoveRow {
    std::uint32_t move = 0;
    std::uint32_t row = 0;
    std::uint32_t merits_end = 0;  ///< its own start where those of the one before end
  };

  NetworkExample example;
  std::array<Viewer, 2> viewers;  ///< the mover, and the opponent
  std::vector<int> nearnesses;    ///< by move
  std::vector<MoveRow> move_rows;
  std::vector<std::uint32_t> merits;  ///< offsets from the first shape's
};

/// Copy it for each thread.
class LessonMaker {
 public:
  /// `inputs` must outlive this.
  LessonMaker(const Inputs& inputs, Symmetries symmetries);

  const ShapeWindows& windows() const { return windows_; }
  std::size_t symmetries() const { return symmetries_.size(); }

  /// Until the next call. Symmetries count from 1, and 0 is for none.
  const Lesson& make(const NetworkExample& example, std::size_t symmetry = 0);

 private:
  void look(Side side, std::span<const std::uint16_t> features, const Symmetry* symmetry,
            Lesson::Viewer& viewer);
  void list_moves(const NetworkExample& example, const Symmetry* symmetry);
  int image_of(NetworkExample::Input cell, const Symmetry* symmetry) const;

  const detail::BoardMap& map_;
  MoveRows rows_;
  ShapeWindows windows_;
  Symmetries symmetries_;
  std::vector<std::uint32_t> shown_;  // by window, for the side that looked last
  Lesson lesson_;
};

}  // namespace ply
