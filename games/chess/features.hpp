#pragma once

// What a network sees. Squares are seen from the viewer's end of the board, and mirrored so that
// the viewer's king is on the kingside.

#include <plyboard/game/features.hpp>

#include "position.hpp"

namespace chess {

/// Each side's pieces, its pawns' structure, and what its pieces can do.
ply::FeatureSet feature_set();
void list_features(const Position& position, ply::PerSide<ply::Features>& seen_by);
void list_features(const Position& position, Side viewer, ply::Features& features);

/// Those of release 0.1.0: only each side's pieces and passed pawns.
ply::FeatureSet plain_feature_set();
void list_plain_features(const Position& position, Side viewer, ply::Features& features);

}  // namespace chess
