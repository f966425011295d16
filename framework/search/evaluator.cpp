#include <plyboard/toolkit/evaluator.hpp>

#include <cmath>
#include <numeric>

#include <plyboard/detail/network_evaluator.hpp>

#include "network/heads.hpp"
#include "network/model.hpp"
#include "network/scale.hpp"

namespace ply::toolkit {

struct Evaluator::Parts {
  Model model;
  bool has_other_terms;  // than the game's default ones
  const ability::Stakes* stakes;
  std::optional<detail::NetworkEvaluator> network{};

  /// None unless the network has that head, and judges this position.
  std::optional<double> head(const State& state, Layout::Head which) {
    if (!network || network->network().layout().heads <= which || !network->judges(state))
      return std::nullopt;
    network->evaluate(state);
    return head_output(network->network(), network->sums(), which);
  }

  std::optional<double> score_without_network(const State& state) const {
    if (!has_other_terms) return state.evaluate_without_network();
    Tally tally(model.weights());
    const Blend blend = state.count_terms(tally);
    return blend.score(tally.sum());
  }

  int last_cell(State& state) {
    if (state.history().empty() || state.history().back() == null_move)
      return detail::MoveEnds::nowhere;
    const Move last = state.history().back();
    state.pop();
    const int cell = network->ends_of(state, last).to;
    state.push(last);
    return cell;
  }
};

Evaluator::Evaluator(const Game& game, const std::string& weights)
    : parts_(new Parts{Model(weights, game), false, game.ability<ability::Stakes>()}) {
  parts_->has_other_terms = parts_->model.weights() != game.default_weights();
}

Evaluator::Evaluator(Evaluator&& other) noexcept = default;
Evaluator& Evaluator::operator=(Evaluator&& other) noexcept = default;
Evaluator::~Evaluator() = default;

void Evaluator::begin(const State& root) {
  const detail::Network* network = parts_->model.network_for(root);
  if (network == nullptr) return parts_->network.reset();
  if (!parts_->network) parts_->network.emplace(*network);
  parts_->network->read_cells_like(root);
}

bool Evaluator::uses_network() const { return parts_->network.has_value(); }

bool Evaluator::has_policy() const { return parts_->network && parts_->network->has_policy(); }

std::optional<double> Evaluator::trained_setting(const std::string& option) const {
  if (!parts_->network) return std::nullopt;
  const std::map<std::string, int>& settings = parts_->network->network().search().sampling;
  return settings.contains(option) ? std::optional(settings.at(option) / 100.0) : std::nullopt;
}

std::optional<double> Evaluator::score(const State& state) {
  constexpr int fine = 400;  // a unit that keeps fractions of a hundredth
  if (const ability::Stakes* stakes = parts_->stakes) {
    return 100 * stakes->points_for(state, 1) *
           stakes->scale(state).equity(stakes->worth(state, odds(state)), state.to_move());
  }
  if (parts_->network && parts_->network->judges(state))
    return parts_->network->evaluate(state, fine) * 100.0 / fine;
  return parts_->score_without_network(state);
}

Odds Evaluator::odds(const State& state) {
  constexpr int fine = 1000;
  const ability::Stakes& stakes = *parts_->stakes;
  if (const std::optional<Odds> known = stakes.known_odds(state)) return *known;
  const Side roller = stakes.roller(state);
  std::optional<detail::NetworkEvaluator>& network = parts_->network;
  if (!network || !network->judges(state)) {
    const double points = parts_->score_without_network(state).value_or(0) / 100;
    return stakes.guess_odds(state, roller == state.to_move() ? points : -points);
  }
  if (!network->has_odds()) return stakes.guess_odds(state, network->points(state, roller, fine));
  Odds odds = network->odds(state, roller);
  for (const Side side : both_sides) odds.hold_to(side, stakes.worst_loss(state, opponent(side)));
  return odds;
}

std::optional<double> Evaluator::value(const State& state) {
  const bool counts_points = state.game().has_chance();
  if (const std::optional<Outcome> outcome = state.outcome()) {
    const int won = !outcome->winner ? 0 : counts_points ? outcome->points : 1;
    return outcome->winner == state.to_move() ? won : -won;
  }
  const std::optional<double> hundredths = score(state);
  if (!hundredths) return std::nullopt;
  return expected_result(*hundredths, state.game());
}

std::optional<Probabilities> Evaluator::probabilities(const State& state) {
  if (const std::optional<Outcome> outcome = state.outcome(); outcome && !outcome->winner)
    return Probabilities{.draw = 1};
  if (parts_->stakes != nullptr && !state.outcome()) {
    const double wins = odds(state).wins[state.to_move()].front();
    return Probabilities{.win = wins, .loss = 1 - wins};
  }
  const std::optional<double> expected = value(state);
  if (!expected) return std::nullopt;
  const double lead = std::clamp(*expected, -1.0, 1.0);
  const std::optional<double> for_draw =
      state.outcome() ? std::nullopt : parts_->head(state, Layout::draw_head);
  const double draw = for_draw ? std::min(1 / (1 + std::exp(-*for_draw)), 1 - std::abs(lead)) : 0;
  return Probabilities{.win = (1 - draw + lead) / 2, .draw = draw, .loss = (1 - draw - lead) / 2};
}

std::optional<double> Evaluator::margin(const State& state) {
  const std::optional<double> output = parts_->head(state, Layout::margin_head);
  return output ? std::optional(*output * Layout::margin_unit) : std::nullopt;
}

std::vector<double> Evaluator::priors(State& state) {
  constexpr double temperature = 0.2;  // of the softmax over the values
  const Side mover = state.to_move();
  std::vector<double> weights;
  weights.reserve(state.moves().size());
  if (has_policy()) {
    const int last_cell = parts_->last_cell(state);
    for (const double merit : parts_->network->merits(state, state.moves(), last_cell))
      weights.push_back(merit / detail::NetworkEvaluator::merit_unit);
  } else {
    for (const Move move : state.moves()) {
      state.push(move);
      const double after = value(state).value_or(0) / temperature;
      weights.push_back(state.to_move() == mover ? after : -after);
      state.pop();
    }
  }
  if (weights.empty()) return weights;
  const double best = std::ranges::max(weights);
  for (double& weight : weights) weight = std::exp(weight - best);
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= total;
  return weights;
}

}  // namespace ply::toolkit
