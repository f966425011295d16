#pragma once

#include <cstdint>
#include <vector>

namespace ply {

/// Evenly spaced points of a run of any length, for a plot. A Point has a member `pairs`, which
/// counts them.
template <class Point, std::size_t MostPoints>
class ThinnedPath {
 public:
  void add(const Point& point) {
    if (point.pairs % stride_ == 0) points_.push_back(point);
    if (points_.size() <= MostPoints) return;
    stride_ *= 2;
    std::erase_if(points_, [this](const Point& kept) { return kept.pairs % stride_ != 0; });
  }

  /// With the latest point, which may have been left out.
  std::vector<Point> up_to(const Point& latest) const {
    std::vector<Point> points = points_;
    if (points.back().pairs != latest.pairs) points.push_back(latest);
    return points;
  }

 private:
  std::vector<Point> points_;
  std::int64_t stride_ = 1;
};

}  // namespace ply
