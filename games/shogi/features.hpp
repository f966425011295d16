#pragma once

// What a network sees, from the viewer's seat: each piece on its square, the hands, and the pieces
// round the viewer's own king by where they stand from it.

#include <plyboard/game/features.hpp>

#include "position.hpp"

namespace shogi {

ply::FeatureSet feature_set();
void list_features(const Position& position, Side viewer, ply::Features& features);
void change_features(const Position& before, Move move, Side viewer, ply::Features& features);
ply::Symmetry mirror_image();

}  // namespace shogi
