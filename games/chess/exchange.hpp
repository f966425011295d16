#pragma once

#include "position.hpp"

namespace chess {

/// Round values in centipawns, by PieceType, for judging captures.
inline constexpr std::array exchange_values{100, 300, 300, 500, 900, 0, 0};

/// Whether the mover comes out at least `threshold` ahead if both sides go on capturing on the
/// move's square, cheapest piece first, for as long as it pays. Pins are ignored.
bool exchange_reaches(const Position& position, Move move, int threshold);

}  // namespace chess
