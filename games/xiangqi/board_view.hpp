#pragma once

#include <plyboard/game/game.hpp>

#include "position.hpp"

namespace xiangqi {

/// Its cells are the points.
ply::View board_view(const Position& position);
std::string fen_of_view(const ply::View& view, Side mover);
std::vector<ply::PieceArt> piece_art();

}  // namespace xiangqi
