#pragma once

#include "match/round.hpp"

namespace ply {

/// A player's standing in a Swiss tournament. The members after `points` break ties, in order.
struct SwissScore {
  int player = 0;
  double points = 0;            ///< a bye counts as a match in which every game was won
  double buchholz = 0;          ///< the sum of its opponents' points; its own for a bye
  double sonneborn_berger = 0;  ///< the same, each times the share that it scored against them
  std::int64_t wins = 0;
};

/// Best first. A match has `games` games.
std::vector<SwissScore> swiss_scores(int players, std::span<const Round> rounds,
                                     std::int64_t games);

/// The round after `rounds`, from the top board down, with any bye last. It has as few rematches
/// and second byes as it can. After that it keeps sides balanced, and pairs equal scores.
///
/// A stored tournament is read by pairing it again, so the answers must never change.
Round pair_swiss(std::span<const SwissScore> scores, std::span<const Round> rounds,
                 const SideBalance& sides);

}  // namespace ply
