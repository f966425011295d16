#pragma once

#include <vector>

#include <plyboard/game/weights.hpp>

#include "position.hpp"

namespace chess {

/// Counts every term, for the mover.
ply::Blend count_terms(const Position& position, ply::Tally& tally);

/// The same sum, with a cache. One for each search thread.
class Evaluator {
 public:
  /// `weights` must outlive this.
  explicit Evaluator(const ply::Weights& weights) : weights_(weights) {}

  /// In centipawns, for the mover.
  int evaluate(const Position& position);

 private:
  struct PawnEntry {
    std::uint64_t key = 0;
    Bitboard passed = 0;
    ply::Weight sum{};  // for White
  };

  const PawnEntry& pawn_entry(const Position& position);

  static constexpr int cache_bits = 14;
  std::span<const ply::Weight> weights_;
  std::vector<PawnEntry> pawn_cache_ = std::vector<PawnEntry>(1 << cache_bits);
};

}  // namespace chess
