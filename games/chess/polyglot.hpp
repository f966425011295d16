#pragma once

// How Polyglot books name positions and moves.

#include "position.hpp"

namespace chess {

std::uint64_t polyglot_key(const Position& position);
std::uint16_t polyglot_move(Move move);

}  // namespace chess
