#pragma once

// The format of the Computer Shogi Association, versions 2 and 3. It has no variations.

#include "record_parts.hpp"

namespace shogi::csa {

bool starts_game(std::string_view line, std::string_view title);
bool is_move_line(std::string_view line);
ply::RecordTree read(std::string_view text, std::int64_t first_line);
std::string write(const ply::RecordTree& record, const Position& start);

}  // namespace shogi::csa
