#pragma once

#include <plyboard/game/game.hpp>

namespace chess {

std::vector<ply::PieceArt> piece_art();

}  // namespace chess
