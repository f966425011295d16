#pragma once

// What a network sees: the discs, the cells that would win, and those that can be played.

#include <plyboard/game/features.hpp>

#include "position.hpp"

namespace connect4 {

ply::FeatureSet feature_set(const Geometry& geometry);
void list_features(const Position& position, ply::Side viewer, ply::Features& features);
ply::Symmetry mirror_image(const Geometry& geometry);

}  // namespace connect4
