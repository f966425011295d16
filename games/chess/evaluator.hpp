#pragma once

#include <vector>

#include "position.hpp"
#include "tapered.hpp"

namespace chess {

/// Material, placement, mobility, pawn structure and king safety. One for each search thread.
class Evaluator {
 public:
  /// In centipawns, for the mover.
  int evaluate(const Position& position);

 private:
  /// The terms that depend on the pawns alone, which change seldom.
  struct PawnEntry {
    ply::PerSide<Bitboard> pawns{};
    Bitboard passed = 0;
    Tapered value{};  // for White
  };

  const PawnEntry& pawn_entry(const Position& position);

  std::vector<PawnEntry> pawn_cache_ = std::vector<PawnEntry>(1 << 13);
};

}  // namespace chess
