#pragma once

#include <optional>

#include "move.hpp"

namespace chess {

/// What a typed move says, before any look at the board.
struct MovePattern {
  enum class Castle { no, kingside, queenside };

  Castle castle = Castle::no;
  PieceType piece = no_piece;  ///< no_piece where only the squares are given
  Bitboard from = ~Bitboard{0};
  Bitboard to = 0;
  PieceType promotion = no_piece;
};

/// A leading `b` is a file or a bishop, so a spelling can have two readings.
struct MovePatterns {
  std::optional<MovePattern> likely{};
  std::optional<MovePattern> other{};
  bool equally_likely = false;  ///< in capitals throughout, `B` says nothing
};

MovePatterns read_move_patterns(std::string_view text);

}  // namespace chess
