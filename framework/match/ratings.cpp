#include "match/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace ply {

namespace {

using Vector = std::vector<double>;
using Matrix = std::vector<Vector>;

struct Evidence {
  Pairing players;
  double games;
  double score;
  double variance;  // of `score`
};

/// Whether everyone is linked to everyone by a chain of players who scored against the next.
bool all_linked(int players, const std::vector<PairingScore>& pairings) {
  for (const bool forwards : {true, false}) {
    std::vector<bool> reached(players);
    reached[0] = true;
    for (bool grew = true; std::exchange(grew, false);) {
      for (const PairingScore& pairing : pairings) {
        const auto [a, b] = pairing.players;
        const bool a_scored = pairing.score() > 0;
        const bool b_scored = pairing.score() < static_cast<double>(pairing.played());
        if (reached[a] != reached[b] && (reached[a] == forwards ? a_scored : b_scored))
          reached[a] = reached[b] = grew = true;
      }
    }
    if (!std::ranges::all_of(reached, [](bool seen) { return seen; })) return false;
  }
  return true;
}

std::vector<Evidence> gather(int players, const std::vector<PairingScore>& pairings) {
  const double extra_draws = all_linked(players, pairings) ? 0 : 1;
  std::vector<Evidence> evidence;
  for (const PairingScore& pairing : pairings) {
    const double games = static_cast<double>(pairing.played()) + extra_draws;
    const double per_game =
        Moments::of(pairing.counts()).variance * games_per_unit(pairing.counts());
    evidence.push_back(
        {pairing.players, games, pairing.score() + extra_draws / 2, games * per_game});
  }
  return evidence;
}

/// Gauss-Jordan. The matrix is positive definite, so it needs no pivoting.
Matrix invert(Matrix matrix) {
  for (std::size_t k = 0; k < matrix.size(); ++k) {
    const double pivot = std::exchange(matrix[k][k], 1);
    for (double& value : matrix[k]) value /= pivot;
    for (std::size_t row = 0; row < matrix.size(); ++row) {
      if (row == k) continue;
      const double factor = std::exchange(matrix[row][k], 0);
      for (std::size_t column = 0; column < matrix.size(); ++column)
        matrix[row][column] -= factor * matrix[k][column];
    }
  }
  return matrix;
}

/// One step of Newton's method on the log-odds. Returns the inverse of the information matrix.
Matrix improve(Vector& strengths, const std::vector<Evidence>& evidence, double& largest_change) {
  // Adding one everywhere pins the mean, which results alone leave free.
  Matrix information(strengths.size(), Vector(strengths.size(), 1));
  Vector surplus(strengths.size());
  for (const Evidence& item : evidence) {
    const auto [a, b] = item.players;
    const double expected = 1 / (1 + std::exp(strengths[b] - strengths[a]));
    const double weight = item.games * expected * (1 - expected);
    surplus[a] += item.score - item.games * expected;
    surplus[b] -= item.score - item.games * expected;
    information[a][a] += weight, information[b][b] += weight;
    information[a][b] -= weight, information[b][a] -= weight;
  }
  Matrix inverse = invert(std::move(information));
  Vector changes;
  largest_change = 0;
  for (const Vector& row : inverse) {
    changes.push_back(std::inner_product(row.begin(), row.end(), surplus.begin(), 0.0));
    largest_change = std::max(largest_change, std::abs(changes.back()));
  }
  for (std::size_t i = 0; i < strengths.size(); ++i)
    strengths[i] += changes[i] / std::max(1.0, largest_change);
  return inverse;
}

}  // namespace

std::vector<Rating> fit_ratings(int players, const std::vector<PairingScore>& pairings,
                                std::optional<int> anchor) {
  const std::vector<Evidence> evidence = gather(players, pairings);
  Vector strengths(players);
  Matrix inverse;
  double change = 1;
  for (int step = 0; step < 200 && change > 1e-9; ++step)
    inverse = improve(strengths, evidence, change);

  std::vector<Rating> ratings;
  for (int player = 0; player < players; ++player) {
    // Each pairing's observed variance, carried through the fit.
    double variance = 0;
    for (const Evidence& item : evidence) {
      const auto pull_on = [&](int who) {
        return inverse[who][item.players.a] - inverse[who][item.players.b];
      };
      variance += item.variance * std::pow(pull_on(player) - (anchor ? pull_on(*anchor) : 0), 2);
    }
    ratings.push_back({elo_scale * (strengths[player] - (anchor ? strengths[*anchor] : 0)),
                       elo_scale * z_95 * std::sqrt(variance)});
  }
  return ratings;
}

}  // namespace ply
