#include "match/elo.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

namespace ply {

Moments Moments::of(std::span<const double> weights) {
  Moments moments{.units = std::accumulate(weights.begin(), weights.end(), 0.0), .mean = 0};
  const auto score = [&](std::size_t i) {
    return static_cast<double>(i) / static_cast<double>(weights.size() - 1);
  };
  for (std::size_t i = 0; i < weights.size(); ++i)
    moments.mean += weights[i] / moments.units * score(i);
  for (std::size_t i = 0; i < weights.size(); ++i) {
    moments.variance += weights[i] / moments.units * std::pow(score(i) - moments.mean, 2);
  }
  return moments;
}

Moments Moments::padded(ScoreCounts counts) {
  std::vector<double> weights(counts.begin(), counts.end());
  weights.front() += 0.5;
  weights.back() += 0.5;
  return of(std::span<const double>(weights));
}

Moments Moments::of(ScoreCounts counts) {
  if (std::ranges::count_if(counts, [](std::int64_t count) { return count > 0; }) < 2)
    return padded(counts);
  const std::vector<double> weights(counts.begin(), counts.end());
  return of(std::span<const double>(weights));
}

EloEstimate EloEstimate::of(ScoreCounts counts) {
  const auto [units, mean, variance] = Moments::of(counts);
  const double games = games_per_unit(counts);
  const auto elo_at = [](double score) { return elo_scale * std::log(score / (1 - score)); };
  const double standard_error = std::sqrt(variance / units);
  const double margin = z_95 * standard_error;
  // Where the interval would pass 0% or 100%, the slope at the mean stands in for it.
  const bool fits = mean - margin > 0 && mean + margin < 1;
  return {.elo = elo_at(mean),
          .error = fits ? (elo_at(mean + margin) - elo_at(mean - margin)) / 2
                        : elo_scale * margin / (mean * (1 - mean)),
          .normalized = 2 * elo_scale * (mean - 0.5) / std::sqrt(games * variance),
          .normalized_error = 2 * elo_scale * z_95 / std::sqrt(games * units),
          .superiority = std::erfc((0.5 - mean) / standard_error / std::numbers::sqrt2) / 2};
}

}  // namespace ply
