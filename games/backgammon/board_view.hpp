#pragma once

#include <plyboard/game/view.hpp>

#include "position.hpp"

namespace backgammon {

/// White's home is at the bottom right. The cells keep White's numbers as names, and the labels
/// show the mover's, which are the ones to type.
ply::View view_of(const Position& position);
/// Before the roll. Chequers that are on no point or bar are off. Throws ply::InputError.
Position position_of(const ply::View& view, Side mover);

/// Every order in which a play can be made, as two cells for each step: from, to, from, to.
ply::Paths paths_of(const Position& position, Move play);

}  // namespace backgammon
