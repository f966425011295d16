#pragma once

// Where each kind of piece can go from each point, worked out once.

#include "board.hpp"

namespace xiangqi {

template <class T, std::size_t Most>
struct Few {
  void add(T item) { items[size++] = item; }
  const T* begin() const { return items.data(); }
  const T* end() const { return items.data() + size; }

  std::array<T, Most> items{};
  std::uint8_t size = 0;
};

/// A step or a leap, which a piece on `block` prevents.
struct Leap {
  std::uint8_t point;
  std::uint8_t block;
};

struct Geometry {
  Geometry();

  /// By piece and point, for all but chariots and cannons: where it goes, and where it comes from.
  std::array<std::array<Few<Leap, 8>, points>, 16> leaps{};
  std::array<std::array<Few<Leap, 8>, points>, 16> arrivals{};
  /// From each point to the edge, in each of the four directions.
  std::array<std::array<Few<std::uint8_t, ranks - 1>, 4>, points> lines{};
  /// By the point of a general and then another: whether what stands on that can bear on a check.
  std::array<std::array<bool, points>, points> matters{};
};

extern const Geometry geometry;

}  // namespace xiangqi
