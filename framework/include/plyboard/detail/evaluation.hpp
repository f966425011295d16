#pragma once

#include <cmath>

#include <plyboard/detail/network_evaluator.hpp>

namespace ply::detail {

/// Those in the game's metadata, or else the untrained ones. Throws InputError.
Weights built_in_weights(const GameInfo& game, const Terms& terms);

/// Rounded to the nearest, as training would learn from any lean towards zero.
constexpr int in_hundredths(std::int64_t value, int unit) {
  return static_cast<int>((100 * value + (value < 0 ? -unit : unit) / 2) / unit);
}

/// A network, a game's Evaluator, its terms, its evaluate() or nothing, behind one interface.
template <class R>
class Evaluation {
 public:
  static constexpr bool present = HasEvaluator<R> || HasTerms<R> || HasEvaluate<R>;

  /// `weights` must outlive this.
  explicit Evaluation(const Weights& weights)
      : weights_(weights), evaluator_(make_evaluator(weights)) {}

  /// From the next reset() on, `network` takes the place of the game's own evaluation, unless it is
  /// null. It must outlive this.
  void use(const Network* network) {
    if (network != (network_ ? &network_->network() : nullptr))
      network_ = network != nullptr ? std::make_unique<NetworkEvaluator>(*network) : nullptr;
  }
  /// Worth its cost for a search, and not for one position.
  void prepare_for_many_like(const State& state) {
    if (network_) network_->read_cells_like(state);
  }
  bool uses_network() const { return network_ != nullptr; }
  /// Null unless a network is in use that has a policy.
  NetworkEvaluator* policy() {
    return network_ && network_->has_policy() ? network_.get() : nullptr;
  }

  void reset(const R& root) {
    if (network_) network_->reset(root);
    if constexpr (HasStakes<R>)
      scale_ = {root.worth_of_win(Side::first, 1), root.worth_of_win(Side::second, 1)};
    if constexpr (HasIncrementalEvaluator<R>) {
      if (may_ask_game()) evaluator_.reset(root);
    }
  }
  void push(const R& before, Move move, const R& after) {
    if (network_) network_->push(before, move, after);
    if constexpr (HasIncrementalEvaluator<R>) {
      if (may_ask_game()) evaluator_.push(before, move, after);
    }
  }
  void pop() {
    if (network_) network_->pop<R>();
    if constexpr (HasIncrementalEvaluator<R>) {
      if (may_ask_game()) evaluator_.pop();
    }
  }
  /// With Stakes it is an equity, at the stake of the root.
  int evaluate(const R& position) {
    if constexpr (HasStakes<R>) return equity(position, odds(position));
    if (network_ && network_->judges(position))
      return network_->evaluate(position, params_of<R>.unit);
    return evaluate_by_the_game(position);
  }
  int equity(const R& position, const Odds& odds) const {
    const double equity = scale_.equity(position.worth(odds), position.to_move());
    return static_cast<int>(std::lround(equity * params_of<R>.unit));
  }

  /// Takes no account of a stake.
  int evaluate_by_the_game([[maybe_unused]] const R& position) {
    if constexpr (HasEvaluator<R>) {
      return evaluator_.evaluate(position);
    } else if constexpr (HasTerms<R>) {
      return sum_terms(position) * params_of<R>.unit / 100;
    } else if constexpr (HasEvaluate<R>) {
      return position.evaluate();
    }
    return 0;
  }

 private:
  Odds odds(const R& position) {
    if (const std::optional<Odds> known = position.known_odds()) return *known;
    const Side roller = position.roller();
    if (!network_ || !network_->judges(position)) {
      const double points = 1.0 * evaluate_by_the_game(position) / params_of<R>.unit;
      return position.guess_odds(roller == position.to_move() ? points : -points);
    }
    if (!network_->has_odds())
      return position.guess_odds(network_->points(position, roller, params_of<R>.unit));
    Odds odds = network_->odds(position, roller);
    for (const Side side : both_sides) odds.hold_to(side, position.worst_loss(opponent(side)));
    return odds;
  }

  bool may_ask_game() const { return HasOwnJudgement<R> || !network_; }

  // Flattened, so that the compiler sees that the tally keeps no log.
  [[gnu::flatten]] int sum_terms(const R& position) const {
    Tally tally(weights_);
    const Blend blend = position.count_terms(tally);
    return blend.score(tally.sum());
  }

  static auto make_evaluator([[maybe_unused]] const Weights& weights) {
    if constexpr (HasWeightedEvaluator<R>) {
      return typename R::Evaluator(weights);
    } else if constexpr (HasEvaluator<R>) {
      return typename R::Evaluator{};
    } else {
      return nullptr;
    }
  }

  std::span<const Weight> weights_;
  EquityScale scale_;
  decltype(make_evaluator({})) evaluator_;
  std::unique_ptr<NetworkEvaluator> network_;
};

}  // namespace ply::detail
