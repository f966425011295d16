#pragma once

// What a network sees. It could work the rest out from the discs, but only with far more units.

#include <numeric>

#include <plyboard/board.hpp>

#include "lines.hpp"

namespace othello {

/// Each has a feature for each square.
enum Plane { own_discs, enemy_discs, own_moves, odd_quadrants, empties, planes };
constexpr int plane_size = 64;

inline ply::FeatureSet feature_set() { return {"discs-and-moves", planes * plane_size}; }

/// The corner of each quadrant that has an odd number of empty squares. Whoever moves first there
/// also moves last.
constexpr std::uint64_t odd_corners(std::uint64_t empty, int size) {
  const std::uint64_t quadrant = first_quadrant(size);
  const int half = size / 2;
  const auto odd = [=](int first) -> std::uint64_t {
    return std::popcount(empty & quadrant << first) & 1;
  };
  return odd(0) | odd(half) << 7 | odd(8 * half) << 56 | odd(9 * half) << 63;
}

template <class Position>
void list_features(const Position& position, ply::Side viewer, ply::Features& features) {
  const auto bits = [](const auto& cells) { return cells.words().front(); };
  const auto add = [&](Plane plane, std::uint64_t set) {
    features.add_bits(plane * plane_size, set);
  };
  add(own_discs, bits(position.pieces(viewer)));
  add(enemy_discs, bits(position.pieces(opponent(viewer))));
  add(own_moves, bits(position.playable(viewer)));
  add(odd_quadrants, odd_corners(bits(position.empty()), position.board().rows()));
  features.add(empties * plane_size + std::min(position.empty().count(), plane_size - 1));
}

inline ply::Symmetries symmetries(int size) {
  ply::Symmetries all;
  for (int turning = 1; turning < 8; ++turning) {
    ply::Symmetry& image = all.emplace_back(planes * plane_size);
    std::iota(image.begin(), image.end(), 0);
    for (int feature = 0; feature < empties * plane_size; ++feature) {
      int column = feature % 8;
      int row = feature % plane_size / 8;
      const bool is_corner_flag = feature / plane_size == odd_quadrants;
      const int last = is_corner_flag ? 7 : size - 1;
      if (column > last || row > last) continue;
      if ((turning & 4) != 0) std::swap(column, row);
      if ((turning & 1) != 0) column = last - column;
      if ((turning & 2) != 0) row = last - row;
      image[feature] = feature - feature % plane_size + 8 * row + column;
    }
  }
  return all;
}

}  // namespace othello
