#pragma once

#include <optional>

#include "position.hpp"

namespace chess {

/// Standard algebraic notation.
std::string write_san(const Position& position, Move move);

/// As UCI writes it: `e7e8q`. Castling is `e1g1`, or king to own rook in Chess960.
std::string write_token(const Position& position, Move move);

/// Reads exact SAN, except castling, promotion and en passant, without generating moves.
std::optional<Move> read_plain_san(const Position& position, std::string_view text);

/// Reads SAN, long algebraic, coordinates and Shannon's code, in any spelling that leaves no doubt.
ply::MoveReading read_move(const Position& position, std::string_view text, ply::MoveSpan legal);

}  // namespace chess
