#pragma once

#include <plyboard/game/view.hpp>

#include "position.hpp"

namespace chess {

/// Cell numbers are Squares.
ply::View board_view(const Position& position);
ply::Paths move_paths(const Position& position, Move move);

/// A king and rook on their first squares may still castle.
std::string fen_of_view(const ply::View& view, Side mover);

}  // namespace chess
