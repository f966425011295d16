#include <plyboard/toolkit/evaluator.hpp>

#include <cmath>
#include <numeric>

#include <plyboard/detail/network_evaluator.hpp>

#include "network/model.hpp"

namespace ply::toolkit {

struct Evaluator::Parts {
  Model model;
  bool has_other_terms;  // than the game's default ones
  std::optional<detail::NetworkEvaluator> network{};
};

Evaluator::Evaluator(const Game& game, const std::string& weights)
    : parts_(new Parts{Model(weights, game), false}) {
  parts_->has_other_terms = parts_->model.weights() != game.default_weights();
}

Evaluator::Evaluator(Evaluator&& other) noexcept = default;
Evaluator& Evaluator::operator=(Evaluator&& other) noexcept = default;
Evaluator::~Evaluator() = default;

void Evaluator::begin(const State& root) {
  parts_->network.reset();
  if (const detail::Network* network = parts_->model.network_for(root))
    parts_->network.emplace(*network).read_cells_like(root);
}

bool Evaluator::uses_network() const { return parts_->network.has_value(); }

std::optional<double> Evaluator::score(const State& state) {
  constexpr int fine = 400;  // a unit that keeps fractions of a hundredth
  if (parts_->network && !state.prefers_own_evaluation())
    return parts_->network->evaluate(state, fine) * 100.0 / fine;
  if (!parts_->has_other_terms) return state.evaluate_without_network();
  Tally tally(parts_->model.weights());
  const Blend blend = state.count_terms(tally);
  return blend.score(tally.sum());
}

// The curve is near the one that networks are trained on, and rounds alike on every machine.
std::optional<double> Evaluator::value(const State& state) {
  const bool counts_points = state.game().has_chance();
  if (const std::optional<Outcome> outcome = state.outcome()) {
    const int won = !outcome->winner ? 0 : counts_points ? outcome->points : 1;
    return outcome->winner == state.to_move() ? won : -won;
  }
  const std::optional<double> hundredths = score(state);
  if (!hundredths) return std::nullopt;
  const double lead = *hundredths / state.game().info().winning_lead;
  return counts_points ? *hundredths / 100 : lead / std::sqrt(3 + lead * lead);
}

std::optional<Probabilities> Evaluator::probabilities(const State& state) {
  if (const std::optional<Outcome> outcome = state.outcome(); outcome && !outcome->winner)
    return Probabilities{.draw = 1};
  const std::optional<double> expected = value(state);
  if (!expected) return std::nullopt;
  const double win = (1 + std::clamp(*expected, -1.0, 1.0)) / 2;
  return Probabilities{.win = win, .loss = 1 - win};
}

std::vector<double> Evaluator::priors(State& state) {
  constexpr double temperature = 0.2;  // of the softmax over the values
  const Side mover = state.to_move();
  std::vector<double> weights;
  for (const Move move : state.moves()) {
    state.push(move);
    const double after = value(state).value_or(0);
    weights.push_back(state.to_move() == mover ? after : -after);
    state.pop();
  }
  if (weights.empty()) return weights;
  const double best = std::ranges::max(weights);
  for (double& weight : weights) weight = std::exp((weight - best) / temperature);
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= total;
  return weights;
}

}  // namespace ply::toolkit
