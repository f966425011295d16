#include "learn/network_trainer.hpp"

#include <cmath>

#include <fmt/format.h>

#include "base/atomic_file.hpp"
#include "learn/closing_matches.hpp"
#include "learn/example_stream.hpp"
#include "learn/network_fit.hpp"
#include "network/model.hpp"
#include "network/network_file.hpp"
#include "network/scale.hpp"

namespace ply {

namespace {

/// The oldest batch that a generation is fitted to. Early games are too weak to be worth keeping.
int oldest_batch_for(int generation) {
  return std::max(generation - std::max(3, generation * 2 / 5), 0);
}

class NetworkTrainer {
 public:
  NetworkTrainer(TrainingRun& run, const Inputs& inputs, const Symmetries& symmetries)
      : run_(run),
        game_(run.settings().game),
        settings_(*run.settings().network),
        last_(run.generations()),
        inputs_(inputs),
        lessons_(inputs, symmetries),
        layout_(layout_of(inputs, lessons_.windows(), settings_.width)),
        starts_trained_(network_of(0).has_value()) {
    if (starts_trained_) first_search_ = network_of(0)->search();
    first_search_.samples = first_search_.samples || settings_.samples;
    search_ = first_search_;
  }

  bool play_first_games() {
    constexpr double share = 0.2;  // of a generation's time: these games are quick, and poor
    if (settings_.records) return true;
    GenerationLog log = run_.log_of(0);
    if (!log.has("games")) {
      const double time = (starts_trained_ ? 1 : share) * seconds_for(0);
      const std::optional<Standings> played = run_.play({0, {0, 0}}, log, time);
      if (!played) return false;
      log.note({{"games", static_cast<double>(played->games())}});
    }
    run_.add_time_spent(log);
    return true;
  }

  bool run_generation(int generation) {
    const double time = seconds_for(generation);
    GenerationLog log = run_.log_of(generation);
    if (!log.has("loss") && !fit(generation, log, time)) return false;
    if (!log.has("games") && !play_gate(generation, log, time)) return false;
    run_.add_time_spent(log);

    const GateReport gate{log["gain"], log["error"], best_elo_ + log["gain"], log["accepted"] != 0};
    if (gate.accepted) best_ = generation, best_elo_ = gate.elo;
    bests_.push_back(best_);
    if (!run_.log_of(generation + 1).has("games") || generation == last_) publish();
    for (int old = oldest_batch_for(generation); old < oldest_batch_for(generation + 1); ++old)
      run_.discard_games(old);
    run_.observer().generation_done({generation, static_cast<std::int64_t>(log["games"]),
                                     static_cast<std::size_t>(log["positions"]), log["loss_before"],
                                     log["loss"], gate});
    if (!has_network()) return true;
    // Those of an earlier end of the run are only read.
    constexpr int between_matches = 8;
    const bool closes =
        generation == last_ || (run_.settings().is_endless && generation % between_matches == 0 &&
                                !run_.log_of(generation + 1).has("loss"));
    const bool finished = play_closing_matches(
        run_, {generation, best_, bests_[generation / 2], inputs_.has_policy, closes}, search_);
    if (closes) publish();
    return finished;
  }

 private:
  double seconds_for(int generation) const {
    // Generations grow longer as the gains grow smaller.
    if (run_.settings().is_endless) return std::clamp(run_.seconds_spent() / 10, 10.0, 1800.0);
    // The last batch is only a gate, and so is shorter.
    constexpr double last_share = 0.8;
    return run_.seconds_left() / (generation == last_ ? 1 : last_ - generation + last_share);
  }

  bool has_network() const { return starts_trained_ || best_ > 0; }
  void publish() const {
    run_.publish(best_, has_network() ? std::optional(search_) : std::nullopt);
  }

  bool fit(int generation, GenerationLog& log, double time) {
    const auto reading = [&] { return run_.observer().working(generation, "reading the games"); };
    latest_ = network_of(generation - 1);
    std::optional<ExampleStream> all = stream_of(oldest_batch_for(generation), generation, reading);
    if (!all) return false;
    std::optional<Survey> newest = survey(*stream_of(generation - 1, generation, reading), reading);
    if (!newest) return false;
    const double draws = settings_.passes * newest->positions;
    // A small fit takes more draws than it was asked for, so it is never held to few examples.
    constexpr double least_load = 100'000;
    const auto load =
        std::min(settings_.positions, static_cast<std::size_t>(std::max(2 * draws, least_load)));
    std::optional<Examples<NetworkExample>> examples = all->load(load, reading);
    if (!examples) return false;
    if (examples->training.empty())
      throw std::runtime_error("the games hold no quiet position to learn from");
    const double positions =
        std::round(static_cast<double>(examples->training.size()) *
                   std::max(static_cast<double>(all->steps()) / static_cast<double>(load), 1.0));
    FloatNetwork trained = network_to_fit();
    const double loss_before = trained.error_on(newest->examples.held_out, lessons_);
    const double share_of_time = generation == last_ ? 0.5 : 0.3;
    FitPlan plan{.draws = draws,
                 .seconds = std::max(share_of_time * (time - log.elapsed()), 0.05),
                 .rate = rate_for(generation),
                 .weight_decay = settings_.weight_decay,
                 .policy = settings_.policy,
                 .threads = settings_.threads,
                 .seed = run_.seed_of(generation)};
    if (load < all->steps()) {
      plan.refill = [&](const std::stop_token& stop) {
        examples.reset();
        examples = all->load(load, [&] { return !stop.stop_requested(); });
        return examples ? std::move(examples->training) : std::vector<NetworkExample>();
      };
    }
    if (!fit_network(trained, std::move(examples->training), lessons_, plan, [&](double done) {
          return run_.observer().working(generation, fmt::format("fitting, {:.0f}%", 100 * done));
        }))
      return false;
    const detail::Network network(inputs_, settings_.width, network_scale(*game_.game),
                                  trained.quantised(), first_search_);
    log.note({{"positions", positions}, {"loss_before", loss_before}});
    write_file(run_.model_file(generation), write_network(network));
    log.note({{"loss", FloatNetwork::from(network, layout_, trained.loss)
                           .error_on(newest->examples.held_out, lessons_)}});
    return true;
  }

  bool play_gate(int generation, GenerationLog& log, double time) {
    const std::optional<Standings> played = run_.play({generation, {generation, best_}}, log, time);
    if (!played) return false;
    const EloEstimate estimate = EloEstimate::of(played->pairings().front().counts());
    const bool accepted = passes_gate(played->pairings().front().counts()) &&
                          (!played->has_stakes() || played->players().front().points >= 0);
    log.note({{"games", static_cast<double>(played->games())},
              {"gain", estimate.elo},
              {"error", estimate.error},
              {"accepted", accepted ? 1 : 0}});
    return true;
  }

  /// Of the batches from `first` to before `end`. None if it was stopped while it packed them.
  std::optional<ExampleStream> stream_of(int first, int end,
                                         const std::function<bool()>& keep_going) const {
    ExampleStream stream(game_, inputs_, settings_.threads, run_.seed_of(end));
    for (int batch = first; batch < end; ++batch) {
      const std::filesystem::path packed = run_.packed_games_of(batch);
      const bool is_given = batch == 0 && settings_.records;
      const std::filesystem::path records = is_given ? *settings_.records : run_.records_of(batch);
      if (!std::filesystem::exists(packed) &&
          (is_given || !gather_packed_games(packed.parent_path(), packed))) {
        if (batch + 1 < end && !std::filesystem::exists(records)) continue;  // deleted for room
        if (!pack_records(records, game_, packed, keep_going)) return std::nullopt;
      }
      stream.add_file(packed, targets_for(batch));
    }
    return stream;
  }

  /// Held-out examples from a part of a batch, and how many to train on that part promises in all.
  struct Survey {
    Examples<NetworkExample> examples;
    double positions;
  };

  std::optional<Survey> survey(ExampleStream batch, const std::function<bool()>& keep_going) const {
    constexpr std::size_t most_steps = 500'000;
    const std::size_t steps = std::min({batch.steps(), settings_.positions, most_steps});
    std::optional<Examples<NetworkExample>> examples = batch.load(steps, keep_going);
    if (!examples) return std::nullopt;
    const auto found = static_cast<double>(std::exchange(examples->training, {}).size());
    return Survey{std::move(*examples), found * static_cast<double>(batch.steps()) /
                                            static_cast<double>(std::max<std::size_t>(steps, 1))};
  }

  TargetSettings targets_for(int batch) const {
    // Early scores say little, so the first batches learn almost from their results alone.
    constexpr double first_lambda = 0.97;
    const double distrust_of_scores =
        settings_.records || starts_trained_ ? 0 : std::pow(0.7, batch);
    const double lambda =
        std::lerp(settings_.lambda, std::max(settings_.lambda, first_lambda), distrust_of_scores);
    return {lambda, run_.settings().result_share, settings_.margin_share,
            latest_ ? &*latest_ : nullptr};
  }

  double rate_for(int generation) const {
    // A trained network has learnt from far more games than a generation has, and large steps would
    // make it forget those.
    const double first_rate =
        settings_.rate.value_or(starts_trained_ && !settings_.records ? 0.0003 : 0.003);
    constexpr double last_share = 0.2;
    constexpr int longest_fall = 40;
    return first_rate *
           std::pow(last_share, std::min((generation - 1.0) /
                                             (run_.settings().is_endless ? longest_fall : last_),
                                         1.0));
  }

  FloatNetwork network_to_fit() const {
    const Loss loss = game_.game->has_chance() ? Loss::squared : Loss::cross_entropy;
    if (latest_) return FloatNetwork::from(*latest_, layout_, loss);
    return FloatNetwork::fresh(layout_, loss, run_.seed_of(0));
  }

  /// None unless that generation has a network of the shape being trained.
  std::optional<detail::Network> network_of(int generation) const {
    const Model model(run_.model_file(generation).string(), *game_.game);
    const detail::Network* network = model.network_for(*game_.start());
    if (network == nullptr || network->inputs().features != inputs_.features ||
        network->inputs().view != inputs_.view ||
        network->inputs().squares_sums != inputs_.squares_sums ||
        (network->inputs().shapes != Shapes::none && network->inputs().shapes != inputs_.shapes) ||
        std::cmp_not_equal(network->layout().width, settings_.width))
      return std::nullopt;
    return *network;
  }

  TrainingRun& run_;
  const GameSetup& game_;
  const NetworkSettings& settings_;
  int last_;
  const Inputs& inputs_;
  LessonMaker lessons_;
  Layout layout_;
  bool starts_trained_;
  std::optional<detail::Network> latest_;  // of the generation before the one being fitted
  SearchSettings first_search_;            // of every generation, so that its gate is fair
  SearchSettings search_;                  // with what the closing matches have found
  int best_ = 0;
  std::vector<int> bests_{0};  // after each generation
  double best_elo_ = 0;
};

}  // namespace

bool passes_gate(ScoreCounts counts) {
  constexpr double z_90 = 1.2816;
  const auto [units, mean, variance] = Moments::padded(counts);
  return mean - 0.5 >= z_90 * std::sqrt(variance / units);
}

bool train_network(TrainingRun& run, const Inputs& inputs, const Symmetries& symmetries) {
  NetworkTrainer trainer(run, inputs, symmetries);
  if (!trainer.play_first_games()) return false;
  for (int generation = 1; generation <= run.generations(); ++generation) {
    if (!trainer.run_generation(generation)) return false;
  }
  return true;
}

}  // namespace ply
