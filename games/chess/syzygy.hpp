#pragma once

#include <plyboard/game/game.hpp>

#include "position.hpp"

namespace chess {

/// Ronald de Man's endgame tables, through Fathom. A win that the fifty-move rule spoils is a draw.
/// Safe from any thread.
class Syzygy {
 public:
  /// `folders` are separated by colons. One that cannot be used is left out, with a warning.
  /// Throws ply::InputError if that leaves no table.
  Syzygy(const std::string& folders, ply::Warnings& warnings);

  /// Quick, and only straight after a capture or a pawn's move.
  std::optional<ply::Prospect> probe(const Position& position) const;
  std::optional<ply::TableVerdict> judge(const Position& position) const;
  /// As if there were no fifty-move rule.
  std::optional<ply::Prospect> judge_without_move_limit(const Position& position) const;

 private:
  bool may_cover(const Position& position) const {
    return count(position.occupied()) <= most_pieces_ && position.castling_rooks() == 0;
  }

  int most_pieces_ = 0;
};

}  // namespace chess
