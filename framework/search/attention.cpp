#include "search/attention.hpp"

#include <cmath>

#include <plyboard/detail/network_evaluator.hpp>

#include "network/scale.hpp"

namespace ply::detail {

namespace {

double uniform(Random& random) {
  constexpr int steps = 1 << 20;
  return (static_cast<double>(random.below(steps)) + 0.5) / steps;
}

/// What a move seems worth to someone who thinks of no reply, except to a capture.
class Glance {
 public:
  Glance(const State& state, const Network* network, TreeSearch& tree, int unit)
      : state_(state.clone()), tree_(tree), unit_(unit) {
    if (network != nullptr) network_.emplace(*network).read_cells_like(state);
  }

  double at(Move move) {
    const double hundredths = state_->is_quiet(move) ? evaluate_after(move) : search_after(move);
    // Where one move wins at once, the others still differ.
    const double most = 3.0 * network_scale(state_->game());
    return std::clamp(hundredths, -most, most);
  }

 private:
  double evaluate_after(Move move) {
    const Side mover = state_->to_move();
    state_->push(move);
    const bool is_over = state_->outcome().has_value();
    const int sign = state_->to_move() == mover ? 1 : -1;
    const int value = is_over ? 0
                      : network_ && network_->judges(*state_)
                          ? network_->evaluate(*state_)
                          : state_->evaluate_without_network().value_or(0);
    state_->pop();
    return is_over ? search_after(move) : sign * value;
  }

  double search_after(Move move) {
    RootMove alone{.move = move};
    return 100.0 * tree_.search_root({&alone, 1}, 1, {}) / unit_;
  }

  std::unique_ptr<State> state_;
  std::optional<NetworkEvaluator> network_;
  TreeSearch& tree_;
  int unit_;
};

double median_of(std::vector<double> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

/// From the median deviation. One winning capture would swell a mean of squares, and so blur all
/// that tells the quiet moves apart.
double deviation_of(const std::vector<RootMove>& moves) {
  constexpr double for_a_normal_spread = 1.48;
  std::vector<double> values(moves.size());
  std::ranges::transform(moves, values.begin(), &RootMove::value);
  const double median = median_of(values);
  for (double& value : values) value = std::abs(value - median);
  return for_a_normal_spread * median_of(std::move(values));
}

}  // namespace

void pay_attention(std::vector<RootMove>& moves, Attention attention, const State& state,
                   const Network* network, TreeSearch& tree, int unit, Random& random) {
  // More than any evaluation differs by in practice. A forced end has no bias.
  constexpr Value unnoticed = -10'000;
  const auto noticed = static_cast<std::size_t>(std::max(attention.moves + uniform(random), 1.0));
  if (noticed >= moves.size()) return;
  Glance glance(state, network, tree, unit);
  for (RootMove& move : moves) move.value = static_cast<Value>(glance.at(move.move));
  // Gumbel's noise makes this a draw from a softmax, without putting back.
  const double temperature = attention.blur * std::max(deviation_of(moves), 1.0);
  for (RootMove& move : moves)
    move.value = static_cast<Value>(
        std::lround(16 * (move.value - temperature * std::log(-std::log(uniform(random))))));
  std::ranges::stable_sort(moves, std::greater{}, &RootMove::value);
  for (RootMove& move : moves) move.value = -infinite_value;
  for (RootMove& move : std::span(moves).subspan(noticed)) move.bias += unnoticed;
}

}  // namespace ply::detail
