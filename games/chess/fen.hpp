#pragma once

#include <plyboard/game/game.hpp>

#include "position.hpp"

namespace chess {

/// Reads FEN, X-FEN, Shredder-FEN or a line of EPD. Missing fields get their usual values, and
/// stale castling and en passant fields are dropped with a warning. Throws ply::InputError.
Position read_fen(std::string_view text, bool chess960, ply::Warnings& warnings);

/// X-FEN, which is plain FEN for any position of standard chess.
std::string write_fen(const Position& position);

/// In Scharnagl's numbering, from 0 to 959.
Position start_position(int number, bool chess960);
inline constexpr int standard_start = 518;

}  // namespace chess
