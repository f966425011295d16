#pragma once

#include <plyboard/game/features.hpp>

#include "board.hpp"

namespace backgammon {

ply::FeatureSet feature_set();

/// `board` has the viewer's army as its own.
void list_features(const Board& board, ply::Features& features);

}  // namespace backgammon
