#pragma once

#include <cstdint>
#include <span>

namespace ply {

/// How often one player scored each amount, from nothing to everything: three counts for single
/// games (losses, draws, wins), five for pairs of games on one opening, and so on.
using ScoreCounts = std::span<const std::int64_t>;

inline constexpr double z_95 = 1.959963984540054;
/// Elo per unit of log-odds.
inline constexpr double elo_scale = 173.71779276130073;

inline int games_per_unit(ScoreCounts counts) { return static_cast<int>(counts.size() / 2); }

struct Moments {
  double units = 0;
  double mean = 0.5;  ///< of the score as a fraction
  double variance = 0;

  /// `weights` are spread evenly over scores from 0 to 1.
  static Moments of(std::span<const double> weights);
  /// With half a unit added at each extreme, as a few games understate their own spread.
  static Moments padded(ScoreCounts counts);
  /// Counts that show no spread, such as all wins, are padded. That keeps every figure finite, and
  /// the error honest.
  static Moments of(ScoreCounts counts);
};

/// Errors are half the 95% interval. Every member is finite.
struct EloEstimate {
  double elo = 0;
  double error = 0;
  double normalized = 0;
  double normalized_error = 0;
  double superiority = 0.5;  ///< the likelihood that the player is the stronger

  static EloEstimate of(ScoreCounts counts);
};

}  // namespace ply
