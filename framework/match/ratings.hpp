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
  /// Losses, draws and wins. These and `pairs` are the evidence, so they leave out `repeats`.
  std::array<std::int64_t, 3> games{};
  std::array<std::int64_t, 5> pairs{};    ///< by half points scored in both games of an opening
  std::array<std::int64_t, 3> repeats{};  ///< as `games`; see RepeatFinder
  std::vector<std::int64_t> openings{};   ///< in place of `pairs`, where an opening has more games

  /// Losses, draws and wins, with the repeats.
  std::array<std::int64_t, 3> all_games() const {
    return {games[0] + repeats[0], games[1] + repeats[1], games[2] + repeats[2]};
  }
  std::int64_t played() const { return games[0] + games[1] + games[2]; }
  double score() const { return static_cast<double>(games[2]) + static_cast<double>(games[1]) / 2; }
  /// Whole openings once there are any, as the games of one opening are not independent.
  ScoreCounts counts() const {
    if (!openings.empty()) return openings;
    return pairs == decltype(pairs){} ? ScoreCounts(games) : ScoreCounts(pairs);
  }
};

/// The most players that a batch may have. Rating a round robin takes memory by the square of
/// their number and time by the cube; a gauntlet takes time by the square.
inline constexpr std::size_t largest_round_robin = 2000;
inline constexpr std::size_t largest_gauntlet = 10'000;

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
