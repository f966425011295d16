#pragma once

#include <plyboard/game/weights.hpp>

#include "board.hpp"

namespace checkers {

/// In hundredths of a man.
ply::Terms all_terms();
ply::Blend count_terms(const Board& board, ply::Tally& tally);

}  // namespace checkers
