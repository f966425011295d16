#pragma once

#include <plyboard/game/game.hpp>

#include "board.hpp"

namespace checkers {

/// Reads PDN's FEN, such as `B:W21,22,K30:B1-4`. Throws ply::InputError.
Board read_fen(std::string_view text, ply::Warnings& warnings);

/// White and then Black, with squares ascending.
std::string write_fen(const Board& board);

inline std::string_view side_name(Side side) { return side == black ? "Black" : "White"; }

}  // namespace checkers
