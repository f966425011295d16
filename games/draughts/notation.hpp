#pragma once

// Squares, moves and positions as PDN has them: by numbers on 10 by 10, and as `c3` on 8 by 8.

#include <string>

#include "position.hpp"

namespace draughts {

std::string square_name(const Variant& board, int number);

/// A capture is written by its ends, unless those fit another.
std::string write_move(const Position& position, Move move);
ply::MoveReading read_move(const Position& position, std::string_view text, ply::MoveSpan legal);

std::string write_fen(const Position& position);
/// Throws ply::InputError.
Position read_fen(const Variant& board, std::string_view text, ply::Warnings& warnings);

}  // namespace draughts
