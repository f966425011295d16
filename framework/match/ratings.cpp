#include "match/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <Eigen/Cholesky>
#include <Eigen/IterativeLinearSolvers>
#include <Eigen/SparseCholesky>

namespace ply {

namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;
using SparseMatrix = Eigen::SparseMatrix<double>;

struct Evidence {
  Pairing players;
  double games;
  double score;
  double variance;     // of `score`
  double information;  // the slope of the expected score, at the strengths fitted so far
};

/// Whether everyone is linked to everyone by a chain of players who scored against the next.
bool all_linked(int players, const std::vector<PairingScore>& pairings) {
  for (const bool forwards : {true, false}) {
    std::vector<std::vector<int>> links(players);
    for (const PairingScore& pairing : pairings) {
      const auto [a, b] = pairing.players;
      const bool a_scored = pairing.score() > 0;
      const bool b_scored = pairing.score() < static_cast<double>(pairing.played());
      if (forwards ? a_scored : b_scored) links[a].push_back(b);
      if (forwards ? b_scored : a_scored) links[b].push_back(a);
    }
    std::vector<int> reached{0};
    std::vector<bool> seen(players);
    seen[0] = true;
    for (std::size_t next = 0; next < reached.size(); ++next) {
      for (const int other : links[reached[next]]) {
        if (!seen[other]) reached.push_back(other);
        seen[other] = true;
      }
    }
    if (std::ssize(reached) < players) return false;
  }
  return true;
}

std::vector<Evidence> gather(int players, const std::vector<PairingScore>& pairings) {
  const double extra_draws = all_linked(players, pairings) ? 0 : 1;
  std::vector<Evidence> evidence;
  evidence.reserve(pairings.size());
  for (const PairingScore& pairing : pairings) {
    const double games = static_cast<double>(pairing.played()) + extra_draws;
    const double per_game =
        Moments::of(pairing.counts()).variance * games_per_unit(pairing.counts());
    evidence.push_back(
        {pairing.players, games, pairing.score() + extra_draws / 2, games * per_game, 0});
  }
  return evidence;
}

/// Calls `add(row, column, value)` for the lower half of the graph Laplacian that has each
/// pairing's `weight` on its edge.
void add_laplacian(const std::vector<Evidence>& evidence, double Evidence::* weight,
                   const auto& add) {
  for (const Evidence& item : evidence) {
    const auto [a, b] = item.players;
    add(a, a, item.*weight);
    add(b, b, item.*weight);
    add(std::max(a, b), std::min(a, b), -(item.*weight));
  }
}

// Results fix only differences of strength, so the information matrix H is singular. Both fits
// below double its first entry, which holds player 0 at zero and changes no difference.
//
// A rating's variance is x'Vx (the sandwich estimator). V has the pairings' observed variances,
// and Hx is the player's unit vector less `origin`, which has each player's share in the zero.

/// For few pairings, as in a gauntlet.
struct SparseFit {
  int players;
  const std::vector<Evidence>& evidence;

  SparseMatrix laplacian(double Evidence::* weight) const {
    std::vector<Eigen::Triplet<double>> entries;
    add_laplacian(evidence, weight, [&](int row, int column, double value) {
      entries.emplace_back(row, column, value);
    });
    SparseMatrix matrix(players, players);
    matrix.setFromTriplets(entries.begin(), entries.end());
    return matrix;
  }

  SparseMatrix information() const {
    SparseMatrix matrix = laplacian(&Evidence::information);
    matrix.coeffRef(0, 0) *= 2;
    return matrix;
  }

  VectorXd newton_step(const VectorXd& gradient) const {
    return Eigen::SimplicialLDLT<SparseMatrix>(information()).solve(gradient);
  }

  VectorXd variances(const VectorXd& origin) const {
    const Eigen::SimplicialLDLT<SparseMatrix> factors(information());
    VectorXd found = VectorXd::Zero(players);
    for (int player = 0; player < players; ++player) {
      const VectorXd x = factors.solve(VectorXd(VectorXd::Unit(players, player) - origin));
      for (const Evidence& item : evidence)
        found[player] += item.variance * std::pow(x[item.players.a] - x[item.players.b], 2);
    }
    return found;
  }
};

/// For a round robin.
struct DenseFit {
  int players;
  const std::vector<Evidence>& evidence;

  MatrixXd laplacian(double Evidence::* weight) const {
    MatrixXd matrix = MatrixXd::Zero(players, players);
    add_laplacian(evidence, weight,
                  [&](int row, int column, double value) { matrix(row, column) += value; });
    return matrix;
  }

  MatrixXd information() const {
    MatrixXd matrix = laplacian(&Evidence::information);
    matrix(0, 0) *= 2;
    return matrix;
  }

  // Where everyone meets everyone, conjugate gradients need only a few products.
  VectorXd newton_step(const VectorXd& gradient) const {
    const MatrixXd matrix = information();
    Eigen::ConjugateGradient<MatrixXd> solver(matrix);
    return solver.setTolerance(1e-8).solve(gradient);
  }

  // A trailing corner of the inverse needs only that corner of the Cholesky factor, which makes
  // this a third of the work of a general solve.
  MatrixXd inverse_information() const {
    constexpr int block_width = 128;
    const Eigen::LLT<MatrixXd> factors(information());
    MatrixXd inverse = MatrixXd::Identity(players, players);
    for (int first = 0; first < players; first += block_width) {
      const int rest = players - first;
      const auto corner = factors.matrixLLT().bottomRightCorner(rest, rest);
      auto block = inverse.block(first, first, rest, std::min(block_width, rest));
      corner.triangularView<Eigen::Lower>().solveInPlace(block);
      corner.transpose().triangularView<Eigen::Upper>().solveInPlace(block);
    }
    return inverse.selfadjointView<Eigen::Lower>();
  }

  VectorXd variances(const VectorXd& origin) const {
    MatrixXd x = inverse_information();
    x.colwise() -= VectorXd(x * origin);
    MatrixXd half = laplacian(&Evidence::variance);  // V is this plus its transpose
    half.diagonal() /= 2;
    const MatrixXd product = half.triangularView<Eigen::Lower>() * x;
    return 2 * x.cwiseProduct(product).colwise().sum().transpose().cwiseMax(0);
  }
};

/// Of the log-likelihood. Also brings each pairing's information up to date.
VectorXd gradient_at(const VectorXd& strengths, std::vector<Evidence>& evidence) {
  const VectorXd odds = strengths.array().exp();
  VectorXd gradient = VectorXd::Zero(strengths.size());
  for (Evidence& item : evidence) {
    const auto [a, b] = item.players;
    const double a_expects = odds[a] / (odds[a] + odds[b]);
    const double b_expects = odds[b] / (odds[a] + odds[b]);
    const double surplus = item.score * b_expects - (item.games - item.score) * a_expects;
    gradient[a] += surplus;
    gradient[b] -= surplus;
    item.information = item.games * a_expects * b_expects;
  }
  return gradient;
}

/// Newton's method on the log-odds, in steps of at most 1.
template <class Fit>
std::vector<Rating> fit_with(std::vector<Evidence> evidence, const VectorXd& origin) {
  const Fit fit{static_cast<int>(origin.size()), evidence};
  VectorXd strengths = VectorXd::Zero(origin.size());
  double largest = 1;
  for (int steps = 0; steps < 200 && largest > 1e-9; ++steps) {
    VectorXd step = fit.newton_step(gradient_at(strengths, evidence));
    step.array() -= step.mean();
    largest = step.cwiseAbs().maxCoeff();
    strengths += step / std::max(1.0, largest);
  }
  const double zero = strengths.dot(origin);
  const VectorXd variances = fit.variances(origin);
  std::vector<Rating> ratings(fit.players);
  for (int player = 0; player < fit.players; ++player) {
    ratings[player] = {elo_scale * (strengths[player] - zero),
                       elo_scale * z_95 * std::sqrt(variances[player])};
  }
  return ratings;
}

}  // namespace

std::vector<Rating> fit_ratings(int players, const std::vector<PairingScore>& pairings,
                                std::optional<int> anchor) {
  VectorXd origin = VectorXd::Constant(players, anchor ? 0 : 1.0 / players);
  if (anchor) origin[*anchor] = 1;
  const bool sparse =
      std::ssize(pairings) < players || std::cmp_greater(players, largest_round_robin);
  return sparse ? fit_with<SparseFit>(gather(players, pairings), origin)
                : fit_with<DenseFit>(gather(players, pairings), origin);
}

}  // namespace ply
