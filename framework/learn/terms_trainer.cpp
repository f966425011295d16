#include "learn/terms_trainer.hpp"

#include <array>
#include <cmath>

#include <fmt/format.h>

#include "base/atomic_file.hpp"
#include "game/weights_file.hpp"
#include "learn/linear_fit.hpp"

namespace ply {

namespace {

class TermsTrainer {
 public:
  explicit TermsTrainer(TrainingRun& run) : run_(run), game_(run.settings().game) {}

  bool run_generation(int generation) {
    constexpr double share_for_play = 0.9;  // of a generation's time; fitting takes the rest
    const BatchPlan plan{generation, {generation - 1, generation - 1}};
    GenerationLog log = run_.log_of(generation);
    if (!log.has("loss")) {
      const double time = run_.seconds_left() / (run_.generations() - generation + 1);
      if (!run_.play(plan, log, time * share_for_play) || !fit(generation, log)) return false;
    }
    const std::int64_t games = run_.standings_of(plan).games();
    run_.add_time_spent(log);
    if (!steepness_) steepness_ = log["steepness"];
    run_.publish(generation);
    run_.observer().generation_done({generation, games, static_cast<std::size_t>(log["positions"]),
                                     log["loss_before"], log["loss"]});
    return true;
  }

 private:
  std::optional<Examples<TermExample>> read_latest(int generation) const {
    constexpr std::size_t most_positions = 4'000'000;
    constexpr int generations_fitted = 3;
    Examples<TermExample> data;
    for (int batch = generation; batch > std::max(generation - generations_fitted, 0) &&
                                 data.training.size() < most_positions;
         --batch) {
      const auto keep_going = [&] {
        return run_.observer().working(generation, "reading the games");
      };
      const ExampleSource source{.records = run_.records_of(batch),
                                 .game = game_,
                                 .most = most_positions - data.training.size(),
                                 .held_out_one_in = 10,
                                 .threads = 1};
      std::optional<Examples<TermExample>> read =
          ExampleReader<TermExample>(source, make_term_examples).read(keep_going);
      if (!read) return std::nullopt;
      data.append(std::move(*read));
    }
    if (data.training.empty())
      throw std::runtime_error(
          "the games hold no quiet position with a score to learn from; try fewer 'nodes' or more "
          "games");
    return data;
  }

  bool fit(int generation, GenerationLog& log) {
    const std::optional<Examples<TermExample>> data = read_latest(generation);
    if (!data) return false;
    // Found once and then kept, so that the weights keep their scale from one generation to the
    // next.
    if (!steepness_)
      steepness_ = game_.game->has_chance()
                       ? 0
                       : fit_steepness(data->training, std::atanh(0.5) / game_.info().winning_lead);
    const Objective objective{*steepness_, run_.settings().result_share};
    const Weights start = term_weights_of(0);
    Weights best = term_weights_of(generation - 1);
    const double loss_before = loss_of(data->held_out, best, objective);
    double loss = loss_before;
    // How strong a prior is best depends on the game, so the held-out games decide.
    constexpr std::array prior_strengths{1500.0, 300.0, 60.0};
    for (std::size_t tried = 0; tried < prior_strengths.size(); ++tried) {
      const std::optional<Weights> fitted = fit_terms(
          data->training, best, {start, prior_strengths.at(tried)}, objective, [&](double done) {
            return run_.observer().working(
                generation,
                fmt::format("fitting, {:.0f}%",
                            100 * (static_cast<double>(tried) + done) / prior_strengths.size()));
          });
      if (!fitted) return false;
      if (const double own = loss_of(data->held_out, *fitted, objective); own < loss)
        loss = own, best = *fitted;
    }
    write_file(run_.model_file(generation), write_weights(best, *game_.game));
    log.note({{"steepness", *steepness_},
              {"positions", static_cast<double>(data->training.size())},
              {"loss_before", loss_before},
              {"loss", loss}});
    return true;
  }

  Weights term_weights_of(int generation) const {
    return read_weights(LineReader(run_.model_file(generation)), *game_.game);
  }

  TrainingRun& run_;
  const GameSetup& game_;
  std::optional<double> steepness_;
};

}  // namespace

bool train_terms(TrainingRun& run) {
  TermsTrainer trainer(run);
  for (int generation = 1; generation <= run.generations(); ++generation) {
    if (!trainer.run_generation(generation)) return false;
  }
  return true;
}

}  // namespace ply
