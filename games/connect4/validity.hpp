#pragma once

#include "position.hpp"

namespace connect4 {

/// Throws ply::InputError, with the cause, if no game could have led to these discs.
void check_possible(const Geometry& geometry, const ply::PerSide<Cells>& discs, ply::Side mover);

}  // namespace connect4
