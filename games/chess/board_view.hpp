#pragma once

#include <plyboard/game/view.hpp>

#include "position.hpp"

namespace chess {

/// Cell numbers are Squares.
ply::View board_view(const Position& position);
ply::Paths move_paths(const Position& position, Move move);

}  // namespace chess
