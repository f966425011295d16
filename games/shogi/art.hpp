#pragma once

#include <plyboard/game/game.hpp>

namespace shogi {

std::vector<ply::PieceArt> piece_art();

}  // namespace shogi
