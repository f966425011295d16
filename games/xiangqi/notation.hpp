#pragma once

#include <optional>

#include "position.hpp"

namespace xiangqi {

/// `h3e3`, with ranks from 1 to 10.
std::string write_token(Move move);
/// `H2-E2`, with ranks from 0 to 9.
std::string write_iccs(Move move);
/// `C2=5`, `H8+7`, and `R+-1` for the front one of two on a file.
std::string write_wxf(const Position& position, Move move);
/// `炮二平五`, `馬８進７` and `前車退一`.
std::string write_chinese(const Position& position, Move move);

/// Two points, with the first rank called `first_rank`. The move need not be legal.
std::optional<Move> read_points(std::string_view text, int first_rank);
/// Any of those. Two points are ICCS if they are in capitals or have a rank 0.
ply::MoveReading read_move(const Position& position, std::string_view text, ply::MoveSpan legal);

/// One character.
std::string_view chinese_name(Piece piece);

}  // namespace xiangqi
