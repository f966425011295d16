#pragma once

// What a network tells besides the value.

#include <plyboard/abilities/stakes.hpp>

#include "network/move_rows.hpp"
#include "network/network.hpp"

namespace ply::detail {

/// These two are for the last pass that `sums` were in. The network must have those heads.
double head_output(const Network& network, const Sums& sums, std::size_t head);
Odds odds_output(const Network& network, const Sums& sums, Side mover);

/// What each of the odds' heads should say.
std::array<double, Layout::odds_heads> as_heads(const Odds& odds, Side mover);

/// Scores moves by a network's policy, on one thread.
class Policy {
 public:
  /// `network` must outlive this.
  explicit Policy(const Network& network);

  /// As NetworkEvaluator::merits().
  std::span<const int> merits(const Sums& sums, Side mover, std::span<const MoveEnds> moves,
                              int last_cell);

 private:
  struct Known {
    std::uint64_t call = 0;
    int merit = 0;
  };

  int merit_of_row(const Sums& sums, Side mover, int row, int cell) const;

  const Network& network_;
  MoveRows rows_;
  std::vector<Known> known_;  // by row, as many moves share their cells
  std::uint64_t calls_ = 0;
  Aligned<std::int16_t> clipped_;
  std::vector<int> merits_;
};

}  // namespace ply::detail
