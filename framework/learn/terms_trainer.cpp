#include "learn/terms_trainer.hpp"

#include <array>
#include <cmath>

#include <fmt/core.h>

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
    const Bout bout{generation, {generation - 1, generation - 1}};
    Ledger ledger = run_.ledger_of(generation);
    if (!ledger.has("loss")) {
      const double time = run_.seconds_left() / (run_.generations() - generation + 1);
      if (!run_.play(bout, ledger, time * share_for_play) || !fit(generation, ledger)) return false;
    }
    const std::int64_t games = run_.standings_of(bout).games();
    run_.charge(ledger);
    if (!steepness_) steepness_ = ledger["steepness"];
    run_.publish(generation);
    run_.observer().generation_done({generation, games,
                                     static_cast<std::size_t>(ledger["positions"]),
                                     ledger["loss_before"], ledger["loss"]});
    return true;
  }

 private:
  std::optional<TrainingData> read_latest(int generation) const {
    constexpr std::size_t most_positions = 4'000'000;
    constexpr int generations_fitted = 3;
    TrainingData data;
    for (int source = generation; source > std::max(generation - generations_fitted, 0); --source) {
      if (!run_.observer().working(generation, "reading the games")) return std::nullopt;
      read_samples(run_.records_of(source), game_, most_positions, data);
    }
    if (data.training.all().empty())
      throw std::runtime_error(
          "the games hold no quiet position with a score to learn from; try fewer 'nodes' or more "
          "games");
    return data;
  }

  bool fit(int generation, Ledger& ledger) {
    const std::optional<TrainingData> data = read_latest(generation);
    if (!data) return false;
    // Found once and then kept, so that the weights keep their scale from one generation to the
    // next.
    if (!steepness_)
      steepness_ = game_.game->has_chance()
                       ? 0
                       : fit_steepness(data->training, std::atanh(0.5) / game_.info().winning_lead);
    const Objective objective{*steepness_, run_.settings().result_share};
    const Weights start = weights_of(0);
    Weights best = weights_of(generation - 1);
    const double loss_before = loss_of(data->held_out, best, objective);
    double loss = loss_before;
    // How far the games can be trusted depends on the game, so the held-out ones decide.
    constexpr std::array cautions{1500.0, 300.0, 60.0};
    for (std::size_t tried = 0; tried < cautions.size(); ++tried) {
      const std::optional<Weights> fitted = fit_weights(
          data->training, best, {start, cautions.at(tried)}, objective, [&](double done) {
            return run_.observer().working(
                generation,
                fmt::format("fitting, {:.0f}%",
                            100 * (static_cast<double>(tried) + done) / cautions.size()));
          });
      if (!fitted) return false;
      if (const double own = loss_of(data->held_out, *fitted, objective); own < loss)
        loss = own, best = *fitted;
    }
    write_file(run_.weights_of(generation), write_weights(best, *game_.game));
    ledger.note({{"steepness", *steepness_},
                 {"positions", static_cast<double>(data->training.all().size())},
                 {"loss_before", loss_before},
                 {"loss", loss}});
    return true;
  }

  Weights weights_of(int generation) const {
    return read_weights(LineReader(run_.weights_of(generation)), *game_.game);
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
