#include "learn/network_examples.hpp"

#include <bit>
#include <climits>
#include <cmath>

#include <plyboard/abilities/steps.hpp>
#include <plyboard/toolkit/value.hpp>

namespace ply {

namespace {

/// The first side's, from -1 to 1 or in points.
double result_of(const PackedGame& game, const Game& rules, TargetSettings settings) {
  if (rules.has_chance()) return game.points;
  const double win = std::clamp(game.points, -1, 1);
  if (!game.margin) return win;
  return std::lerp(win, std::tanh(100.0 * *game.margin / network_scale(rules)), settings.margin_share);
}

}  // namespace

int network_scale(const Game& game) {
  if (game.has_chance()) return 100;
  return std::max(static_cast<int>(std::lround(game.info().winning_lead / std::atanh(0.5))), 1);
}

NetworkExampleMaker::NetworkExampleMaker(const GameSetup& game, const Inputs& inputs)
    : game_(game), inputs_(inputs), words_(2 * Features::words_for(inputs.features.size)) {
  if (const detail::CellReader* reader = detail::cell_reader_for(inputs, *game.start()))
    cells_.emplace(inputs.view, *reader);
}

// It goes back from the end of the game, as each target builds on the next.
void NetworkExampleMaker::add(const PackedGame& game, TargetSettings settings, bool is_held_out,
                              Examples<NetworkExample>& examples) {
  const std::unique_ptr<State> state = game.replay(game_);
  const auto* steps = state->ability<ability::Steps>();
  const bool has_dice = state->game().has_chance();
  const double scale = network_scale(state->game());
  // A later win is worth a little less, so that a side that is winning makes progress.
  const double discount = has_dice ? 1 : 0.997;
  const double result = result_of(game, state->game(), settings);
  // A forced win says nothing of its margin.
  const int surest_score = game.margin && settings.margin_share > 0 ? toolkit::max_evaluation : INT_MAX;
  double lambda_return = result;
  bool is_quiet = true;
  std::optional<NetworkExample> waiting;  // to learn whether a side's move led to it
  for (std::size_t step = game.steps.size(); step-- > 0;) {
    const Move move = state->history().back();
    state->pop();
    if (std::optional<NetworkExample> later = std::exchange(waiting, {}); later && !state->chance_to_move())
      (is_held_out ? examples.held_out : examples.training).push_back(*later);
    if (step < game.opening) break;
    is_quiet = is_quiet && state->is_quiet(move);
    if (steps != nullptr && steps->is_mid_turn(*state)) continue;

    const int sign = state->to_move() == Side::first ? 1 : -1;
    lambda_return *= discount;
    if (const int score = game.scores[step]; score != PackedGame::no_score && std::abs(score) <= surest_score) {
      const double own = sign * score / scale;
      lambda_return = std::lerp(has_dice ? own : std::tanh(own), lambda_return, settings.lambda);
    }
    if (std::exchange(is_quiet, true) && !state->prefers_own_evaluation())
      waiting = example_of(*state, sign * std::lerp(lambda_return, result, settings.result_share), examples);
  }
}

NetworkExample NetworkExampleMaker::example_of(const State& state, double target,
                                               Examples<NetworkExample>& owner) {
  if (!cells_ || !cells_->update(state.ability<detail::ReadableCells>()->bytes(state), state.to_move(), words_)) {
    std::ranges::fill(words_, 0);
    inputs_.list(state, words_);
  }
  features_.clear();
  const std::uint16_t own = append_features(state.to_move());
  const std::uint16_t opposing = append_features(opponent(state.to_move()));
  return {owner.keep(features_), own, opposing, static_cast<float>(target)};
}

std::uint16_t NetworkExampleMaker::append_features(Side side) {
  const std::size_t before = features_.size();
  const std::size_t half = words_.size() / 2;
  for (std::size_t word = 0; word < half; ++word) {
    for (auto bits = words_[(side == Side::first ? 0 : half) + word]; bits != 0; bits &= bits - 1) {
      const auto feature = static_cast<int>(64 * word) + std::countr_zero(bits);
      if (feature < inputs_.features.size) features_.push_back(feature);
    }
  }
  return static_cast<std::uint16_t>(features_.size() - before);
}

}  // namespace ply
