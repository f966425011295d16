#pragma once

// What a network sees: each piece on its point, from the viewer's end of the board.

#include <plyboard/game/features.hpp>

#include "position.hpp"

namespace xiangqi {

inline ply::FeatureSet feature_set() { return {"pieces", 2 * no_kind * points}; }

inline int feature_of(Side viewer, Piece piece, int point) {
  return ((belongs_to(piece, viewer) ? 0 : no_kind) + kind_of(piece)) * points +
         (viewer == red ? point : points - 1 - point);
}

inline void list_features(const Position& position, Side viewer, ply::Features& features) {
  for (const Side side : ply::both_sides)
    position.for_each_piece(
        side, [&](int point) { features.add(feature_of(viewer, position.board()[point], point)); });
}

inline void change_features(const Board& before, Move move, Side viewer, ply::Features& features) {
  const int to = destination(move);
  if (!before.is_empty(to)) features.remove(feature_of(viewer, before[to], to));
  features.remove(feature_of(viewer, before[origin(move)], origin(move)));
  features.add(feature_of(viewer, before[origin(move)], to));
}

inline ply::Symmetry mirror_image() {
  ply::Symmetry image(feature_set().size);
  for (int feature = 0; feature < feature_set().size; ++feature)
    image[feature] = feature + files - 1 - 2 * (feature % files);
  return image;
}

}  // namespace xiangqi
