#include "learn/network_fit.hpp"

#include <algorithm>
#include <atomic>
#include <barrier>
#include <cmath>

#include "learn/parallel.hpp"
#include "play/clock.hpp"

namespace ply {

namespace {

/// Each step's examples are split into a fixed number of shards, whose gradients are summed in
/// order, so that rounding does not depend on the threads.
class NetworkFit {
 public:
  static constexpr int shards = 8;
  static constexpr float square_decay = 0.995F;

  NetworkFit(const FloatNetwork& trained, std::vector<NetworkExample> examples,
             const Symmetries& symmetries, const FitPlan& plan)
      : layout_(trained.layout),
        loss_(trained.loss),
        examples_(std::move(examples)),
        symmetries_(symmetries),
        plan_(plan),
        threads_(std::min(plan.threads, shards)),
        shard_size_(
            std::clamp<std::size_t>(static_cast<std::size_t>(plan.draws / 32'000), 48, 512)),
        steps_(std::max(plan.draws / static_cast<double>(shards * shard_size_), 200.0)),
        adam_(trained.values, shards),
        random_(plan.seed),
        barrier_(threads_) {
    shuffle();
  }

  int threads() const { return threads_; }
  double done() const { return done_; }
  Floats& values() { return adam_.values; }

  void work(int thread, const std::stop_token& stop) {
    std::vector<std::uint16_t> transformed;
    for (std::size_t step = 0; done_ < 1; ++step) {
      const double rate = rate_at(step);
      for (int shard = thread; shard < shards; shard += threads_) learn(shard, step, transformed);
      barrier_.arrive_and_wait();
      update(thread, rate);
      if (thread == 0) advance(step + 1, stop);
      barrier_.arrive_and_wait();
    }
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void shuffle() {
    for (std::size_t left = examples_.size(); left > 1; --left)
      std::swap(examples_[left - 1], examples_[random_.below(left)]);
  }

  double rate_at(std::size_t step) const {
    // It rises at first and then falls to 0. The root is Adam's correction for its first steps.
    constexpr double steps_to_warm_up = 60;
    const auto taken = static_cast<double>(step + 1);
    return plan_.rate * std::min(taken / steps_to_warm_up, 1.0) * (1 - done_) *
           std::sqrt(1 - std::pow(square_decay, taken));
  }

  void learn(int shard, std::size_t step, std::vector<std::uint16_t>& transformed) {
    Random random(mix(plan_.seed, step * shards + shard));
    std::size_t place = (next_ + shard * shard_size_) % examples_.size();
    for (std::size_t drawn = 0; drawn < shard_size_; ++drawn) {
      NetworkExample example = examples_[place];
      if (++place == examples_.size()) place = 0;
      const NetworkExample& coming = examples_[place];
      for (int at = 0; at < coming.own + coming.opposing; at += 32)
        __builtin_prefetch(coming.features + at);
      if (const std::size_t which = random.below(symmetries_.size() + 1); which > 0) {
        transformed.assign(example.features, example.features + example.own + example.opposing);
        for (std::uint16_t& feature : transformed) feature = symmetries_[which - 1][feature];
        example.features = transformed.data();
      }
      backpropagate(layout_, adam_.values, example, loss_, &adam_.gradients[shard]);
    }
  }

  void update(int thread, double rate) {
    constexpr double decay = 0.02;
    // A hidden unit's inputs are all positive, so its weights all move the same way. Full steps
    // would push it below 0, where it stops learning.
    constexpr double dense_share = 0.3;
    const std::array bounds{std::size_t{0}, layout_.hidden_row(0), layout_.output_weights(),
                            adam_.values.size()};
    for (std::size_t layer = 0; layer + 1 < bounds.size(); ++layer) {
      const std::size_t vectors = (bounds[layer + 1] - bounds[layer]) / 16;
      const auto cut = [&](int at) { return bounds[layer] + 16 * (vectors * at / threads_); };
      const double own_rate = layer == 1 ? rate * dense_share : rate;
      take_step(adam_, cut(thread), cut(thread + 1),
                {.rate = static_cast<float>(own_rate),
                 .square_decay = square_decay,
                 .epsilon = 1e-3F,
                 .kept = static_cast<float>(1 - own_rate * decay),
                 .limit = static_cast<float>(layout_.limit(bounds[layer]))});
    }
  }

  void advance(std::size_t steps_taken, const std::stop_token& stop) {
    next_ += shards * shard_size_;
    done_ = stop.stop_requested() ? 1
                                  : std::max(static_cast<double>(steps_taken) / steps_,
                                             seconds(since(start_)) / plan_.seconds);
    if (next_ >= examples_.size() && done_ < 1) start_pass(stop);
  }

  // The other threads are waiting at the barrier, so a failure must wait until they have ended.
  void start_pass(const std::stop_token& stop) {
    try {
      if (plan_.refill) {
        examples_ = {};
        examples_ = plan_.refill(stop);
      }
    } catch (...) {
      failure_ = std::current_exception();
    }
    if (examples_.empty()) done_ = 1;
    next_ = 0;
    shuffle();
  }

  Layout layout_;
  Loss loss_;
  std::vector<NetworkExample> examples_;
  const Symmetries& symmetries_;
  FitPlan plan_;
  int threads_;
  std::size_t shard_size_;
  double steps_;
  AdamState adam_;
  Random random_;
  std::barrier<> barrier_;
  Instant start_ = std::chrono::steady_clock::now();
  std::size_t next_ = 0;
  std::atomic<double> done_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

FloatNetwork FloatNetwork::fresh(const Layout& layout, Loss loss, std::uint64_t seed) {
  Floats values = floats_for(layout);
  Random random(seed);
  const auto fill = [&](std::size_t first, std::size_t last, double centre, double spread) {
    for (std::size_t i = first; i < last; ++i) {
      const double drawn = static_cast<double>(random.below(2001)) / 1000 - 1;
      values[i] = static_cast<float>(centre + spread * drawn);
    }
  };
  fill(0, layout.sum_biases(), 0, 0.05);
  fill(layout.sum_biases(), layout.hidden_row(0), 0.2, 0.1);
  fill(layout.hidden_row(0), layout.hidden_biases(), 0, 1 / std::sqrt(layout.width));
  fill(layout.hidden_biases(), layout.output_weights(), 0.4, 0);
  for (std::size_t unit = 0; unit < Layout::hidden; ++unit)
    values[layout.output_weights() + unit] = unit % 2 == 0 ? 0.2F : -0.2F;
  return {layout, loss, std::move(values)};
}

FloatNetwork FloatNetwork::from(const detail::Network& network, Loss loss) {
  Floats values = floats_for(network.layout());
  std::ranges::transform(network.values(), values.begin(),
                         [](float fixed) { return fixed / detail::Network::one; });
  return {network.layout(), loss, std::move(values)};
}

std::vector<std::int16_t> FloatNetwork::quantised() const {
  std::vector<std::int16_t> fixed(layout.size());
  for (std::size_t i = 0; i < fixed.size(); ++i)
    fixed[i] = static_cast<std::int16_t>(std::lround(values[i] * detail::Network::one));
  return fixed;
}

double FloatNetwork::error_on(std::span<const NetworkExample> examples) const {
  double total = 0;
  for (const NetworkExample& example : examples) {
    const float output = backpropagate(layout, values, example, loss, nullptr);
    total += std::pow((loss == Loss::squared ? output : std::tanh(output)) - example.target, 2);
  }
  return total / static_cast<double>(std::max<std::size_t>(examples.size(), 1));
}

bool fit_network(FloatNetwork& trained, std::vector<NetworkExample> examples,
                 const Symmetries& symmetries, const FitPlan& plan,
                 const std::function<bool(double)>& keep_going) {
  NetworkFit fit(trained, std::move(examples), symmetries, plan);
  const bool finished = run_in_parallel(
      fit.threads(), [&](int thread, const std::stop_token& stop) { fit.work(thread, stop); },
      [&] { return keep_going(std::min(fit.done(), 1.0)); });
  trained.values = std::move(fit.values());
  return finished;
}

}  // namespace ply
