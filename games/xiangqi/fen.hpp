#pragma once

#include <optional>

#include "position.hpp"

namespace xiangqi {

inline constexpr std::string_view start_fen =
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";

/// In either case, and in FEN's letters or in WXF's.
std::optional<Kind> kind_of_letter(char letter);
char fen_letter(Piece piece);

/// Throws ply::InputError.
Position read_fen(std::string_view text);
std::string write_fen(const Board& board, Side mover, int plies_since_capture = 0,
                      int move_number = 1);

}  // namespace xiangqi
