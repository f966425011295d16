#include "learn/network_fit.hpp"

#include <algorithm>
#include <atomic>
#include <barrier>
#include <cmath>

#include "learn/parallel.hpp"
#include "play/clock.hpp"

namespace ply {

namespace {

/// Values that take their steps alike. Each starts where the one before ends.
struct Section {
  std::size_t end;
  std::size_t row;  ///< as AdamStep::row
  double share;     ///< of the rate
};

std::array<Section, 7> sections_of(const Layout& layout) {
  // A hidden unit's inputs are all positive, so its weights all move the same way. Full steps
  // would push it below 0, where it stops learning. The same goes for a board's many shapes.
  constexpr double together = 0.3;
  const std::size_t end = floats_in(layout);
  const auto up_to = [end](std::size_t index) { return std::min(index, end); };
  return {{{layout.hidden_row(0), layout.width, 1},
           {layout.output_weights(), 0, together},
           {up_to(layout.move_row(0)), 0, 1},
           {up_to(layout.move_biases()), layout.width, 1},
           {up_to(layout.shape_row(0)), 0, 1},
           {up_to(layout.shape_row(layout.shape_rows)), Layout::shape_width, together},
           {end, Gradient::run, 1}}};
}

/// Each step's examples are split into a fixed number of shards, whose gradients are summed in
/// order, so that rounding does not depend on the threads.
class NetworkFit {
 public:
  static constexpr int shards = 8;
  static constexpr float square_decay = 0.995F;

  NetworkFit(const FloatNetwork& trained, std::vector<NetworkExample> examples,
             const LessonMaker& lessons, const FitPlan& plan)
      : layout_(trained.layout),
        losses_{trained.loss, static_cast<float>(plan.policy)},
        examples_(std::move(examples)),
        lessons_(lessons),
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
    LessonMaker lessons = lessons_;
    for (std::size_t step = 0; done_ < 1; ++step) {
      const double rate = rate_at(step);
      for (int shard = thread; shard < shards; shard += threads_) learn(shard, step, lessons);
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

  void learn(int shard, std::size_t step, LessonMaker& lessons) {
    Random random(mix(plan_.seed, step * shards + shard));
    std::size_t place = (next_ + shard * shard_size_) % examples_.size();
    for (std::size_t drawn = 0; drawn < shard_size_; ++drawn) {
      const NetworkExample& example = examples_[place];
      if (++place == examples_.size()) place = 0;
      const NetworkExample& coming = examples_[place];
      for (int at = 0; at < coming.own + coming.opposing + 2 * coming.moves; at += 32)
        __builtin_prefetch(coming.features + at);
      const Lesson& lesson = lessons.make(example, random.below(lessons.symmetries() + 1));
      backpropagate(layout_, adam_.values, lesson, losses_, &adam_.gradients[shard]);
    }
  }

  void update(int thread, double rate) {
    for (std::size_t first = 0; const auto& [last, row, share] : sections_of(layout_)) {
      const std::size_t unit = std::max(row, Gradient::run);
      const auto cut = [&, end = last](int at) {
        return first + unit * ((end - first) / unit * at / threads_);
      };
      if (last > first) {
        take_step(adam_, cut(thread), cut(thread + 1),
                  {.rate = static_cast<float>(rate * share),
                   .square_decay = square_decay,
                   .epsilon = 1e-3F,
                   .kept = static_cast<float>(1 - rate * share * plan_.weight_decay),
                   .limit = static_cast<float>(layout_.limit(first)),
                   .row = row});
      }
      first = last;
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
  Losses losses_;
  std::vector<NetworkExample> examples_;
  const LessonMaker& lessons_;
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
  // A square is flat near 0, so such sums start further from there.
  fill(0, layout.sum_biases(), 0, layout.squares_sums ? 0.025 : 0.05);
  fill(layout.sum_biases(), layout.hidden_row(0), layout.squares_sums ? 0.4 : 0.2, 0.1);
  fill(layout.hidden_row(0), layout.hidden_biases(), 0, 1 / std::sqrt(layout.width));
  fill(layout.hidden_biases(), layout.output_weights(), 0.4, 0);
  for (std::size_t unit = 0; unit < Layout::hidden; ++unit)
    values[layout.output_weights() + unit] = unit % 2 == 0 ? 0.2F : -0.2F;
  return {layout, loss, std::move(values)};
}

FloatNetwork FloatNetwork::from(const detail::Network& network, const Layout& layout, Loss loss) {
  Floats values = floats_for(layout);
  const auto copy = [&](std::size_t first, std::size_t last, std::size_t to) {
    for (std::size_t i = first; i < last; ++i)
      values[to++] = static_cast<float>(network.values()[i]) / detail::Network::one;
  };
  const Layout& old = network.layout();
  copy(0, old.output_bias() + 1, 0);
  copy(old.head(0), old.head(std::min(old.heads, layout.heads)), layout.head(0));
  if (old.move_rows == layout.move_rows)
    copy(old.move_row(0), old.shape_row(0), layout.move_row(0));
  if (old.shape_rows == layout.shape_rows)
    copy(old.shape_row(0),
         old.move_rows == layout.move_rows ? old.shape_merits(old.shape_rows) : old.shape_merits(0),
         layout.shape_row(0));
  return {layout, loss, std::move(values)};
}

std::vector<std::int16_t> FloatNetwork::quantised() const {
  std::vector<std::int16_t> fixed(layout.size());
  for (std::size_t i = 0; i < fixed.size(); ++i)
    fixed[i] = static_cast<std::int16_t>(std::lround(values[i] * detail::Network::one));
  return fixed;
}

double FloatNetwork::error_on(std::span<const NetworkExample> examples, LessonMaker lessons) const {
  double total = 0;
  double count = 0;
  for (const NetworkExample& example : examples) {
    if (std::isnan(example.target)) continue;
    const float output = backpropagate(layout, values, lessons.make(example), {loss}, nullptr);
    total += std::pow((loss == Loss::squared ? output : std::tanh(output)) - example.target, 2);
    ++count;
  }
  return total / std::max(count, 1.0);
}

bool fit_network(FloatNetwork& trained, std::vector<NetworkExample> examples,
                 const LessonMaker& lessons, const FitPlan& plan,
                 const std::function<bool(double)>& keep_going) {
  NetworkFit fit(trained, std::move(examples), lessons, plan);
  const bool finished = run_in_parallel(
      fit.threads(), [&](int thread, const std::stop_token& stop) { fit.work(thread, stop); },
      [&] { return keep_going(std::min(fit.done(), 1.0)); });
  trained.values = std::move(fit.values());
  return finished;
}

}  // namespace ply
