#pragma once

#include <vector>

#include "position.hpp"

namespace draughts {

bool must_capture(const Position& position);
/// Adds the legal moves: only captures if there are any.
void generate_moves(const Position& position, ply::MoveList& list);
/// Those with the same effect are added once.
void generate_captures(const Position& position, ply::MoveList& list);

/// The numbers of the squares that a piece stands on during a move, from first to last.
using Route = std::vector<int>;

/// A king often has several.
std::vector<Route> routes(const Position& position, Move move);

}  // namespace draughts
