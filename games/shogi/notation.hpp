#pragma once

#include <string>
#include <string_view>

#include "position.hpp"

namespace shogi {

/// `7g7f`, `P*5e`, `8h2b+` and `win`.
std::string write_usi(Move move);
/// `P-7f`, `P*5e`, `Bx2b+` and `G6i-5h`. A promotion that is declined ends in `=`.
std::string write_western(const Position& position, Move move);
/// As in KIF: `７六歩(77)`, `５五歩打` and `同　角成(88)`.
std::string write_japanese(const Position& position, Move move);
/// `+7776FU`.
std::string write_csa(const Position& position, Move move);

/// Any of those.
ply::MoveReading read_move(const Position& position, std::string_view text, ply::MoveSpan legal);

}  // namespace shogi
