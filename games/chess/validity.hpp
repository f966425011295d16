#pragma once

// Each throws ply::InputError for a position that no game could reach.

#include "position.hpp"

namespace chess {

void check_material(const Position& position);

/// Needs sound material and the mover set.
void check_attacks_on_kings(const Position& position);

inline std::string_view side_name(Side side) { return side == white ? "White" : "Black"; }

}  // namespace chess
