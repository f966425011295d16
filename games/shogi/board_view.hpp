#pragma once

// The board's cells are its squares, and then each side's stand has one for each kind.

#include <plyboard/game/view.hpp>

#include "position.hpp"

namespace shogi {

ply::View board_view(const Position& position);
ply::Path move_path(const Position& position, Move move);
std::string sfen_of_view(const ply::View& view, Side mover);

}  // namespace shogi
