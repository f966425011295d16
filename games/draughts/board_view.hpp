#pragma once

#include <plyboard/game/game.hpp>

#include "position.hpp"

namespace draughts {

ply::View board_view(const Position& position);
ply::Paths move_paths(const Position& position, Move move);
std::string fen_of_view(const ply::View& view, Side mover);
std::vector<ply::PieceArt> piece_art();

}  // namespace draughts
