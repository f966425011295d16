#pragma once

// What weights cannot learn: endings that are harder to win than they look, or are won by method.

#include <optional>

#include <plyboard/game/weights.hpp>

#include "position.hpp"

namespace chess {

/// For the mover, where a bare king loses or draws by a known method.
std::optional<int> known_ending(const Position& position);

ply::Blend blend_for(const Position& position, Bitboard passed);

/// The side with a pawn that only a king could catch and cannot, if it also queens well first.
std::optional<Side> pawn_race_winner(const Position& position, Bitboard passed);

}  // namespace chess
