#pragma once

// Chess's side of `plyboard tables make`.

#include <plyboard/game/placement.hpp>

#include "position.hpp"

namespace chess {

ply::TablePieces table_pieces();
/// False while a side may castle or take en passant.
bool list_pieces(const Position& position, ply::Placement& placement);
/// False if the side that has just moved is in check.
bool set_pieces(Position& position, const ply::Placement& placement);

}  // namespace chess
