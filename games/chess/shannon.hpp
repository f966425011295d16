#pragma once

// Claude Shannon's numeric code of 1950. Pawn to king are 1 to 6, and Black's are negative.

#include <optional>

#include "position.hpp"

namespace chess {

/// 64 numbers from a8 to h1, and then the last five fields of the FEN.
std::string write_shannon_position(const Position& position);

/// The FEN for a text that is a list of numbers; none for any other. Without the FEN's fields,
/// White moves, and whatever is at home may castle. Throws ply::InputError.
std::optional<std::string> fen_of_shannon_position(std::string_view text);

/// `62,72,5`: from and to as rank and file from 0, and the piece promoted to or 0.
std::string write_shannon_move(const Position& position, Move move);

/// The move by its squares, such as `c7c8q`; none for text that is not in this code.
std::optional<std::string> squares_of_shannon_move(std::string_view text);

}  // namespace chess
