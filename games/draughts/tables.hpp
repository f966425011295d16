#pragma once

// Draughts' side of `plyboard tables make`. A cell is a square's number less one.

#include <plyboard/game/placement.hpp>

#include "position.hpp"

namespace draughts {

ply::TablePieces table_pieces(const Variant& board);
bool list_pieces(const Position& position, ply::Placement& placement);
bool set_pieces(Position& position, const ply::Placement& placement);

}  // namespace draughts
