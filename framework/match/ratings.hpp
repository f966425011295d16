#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "match/elo.hpp"
#include "match/schedule.hpp"

namespace ply {

/// Fixes one player's rating, instead of the mean.
struct Anchor {
  std::string player{};
  double elo = 0;
};

/// How a pairing has gone for its player `a`.
struct PairingScore {
  Pairing players{};
  std::array<std::int64_t, 3> games{};  ///< losses, draws, wins
  std::array<std::int64_t, 5> pairs{};  ///< by half points scored in both games of an opening

  std::int64_t played() const { return games[0] + games[1] + games[2]; }
  double score() const { return static_cast<double>(games[2]) + static_cast<double>(games[1]) / 2; }
  /// Pairs once there are any, as the two games of one opening are not independent.
  ScoreCounts counts() const {
    return pairs == decltype(pairs){} ? ScoreCounts(games) : ScoreCounts(pairs);
  }
};

struct Rating {
  double elo = 0;
  double error = 0;  ///< half the 95% interval
};

/// The most likely ratings given all results at once (Bradley-Terry, a draw being half a win).
/// Their mean is 0, or else the player `anchor` is at 0. They are always finite: if some players
/// have never scored against the rest, each pairing gets one drawn game more.
std::vector<Rating> fit_ratings(int players, const std::vector<PairingScore>& pairings,
                                std::optional<int> anchor = {});

}  // namespace ply
