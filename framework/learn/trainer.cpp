#include "learn/trainer.hpp"

#include <array>
#include <cmath>

#include <fmt/core.h>
#include <plyboard/base/text.hpp>

#include "base/atomic_file.hpp"
#include "base/content_lines.hpp"
#include "base/phrases.hpp"
#include "base/unicode.hpp"
#include "game/weights_file.hpp"
#include "match/batch.hpp"

namespace ply {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view ledger_key = "plyboard-training";
constexpr int ledger_version = 1;
constexpr std::size_t most_positions = 4'000'000;
constexpr int generations_fitted = 3;
constexpr double share_for_play = 0.9;   // of a generation's time; fitting takes the rest
constexpr std::int64_t least_games = 4;  // so that some are held out

std::string generation_name(int generation) { return fmt::format("generation-{}", generation); }

}  // namespace

/// Lines of `key: number`. It has `loss` once the generation is complete.
struct Trainer::Ledger {
  explicit Ledger(fs::path path) : file(std::move(path)) {
    if (!fs::exists(file)) return;
    ContentLines lines{LineReader(file)};
    while (const std::optional<std::string> line = lines.next()) {
      const std::vector<std::string_view> parts = split(*line, ':');
      const std::optional<double> number =
          parts.size() == 2 ? parse_number(trim(parts[1])) : std::nullopt;
      if (!number || *number < 0 || *number > 1e12 ||
          (parts[0] == ledger_key && number != ledger_version))
        throw InputError(lines.place(), "this line is damaged, or from a later Plyboard");
      if (parts[0] != ledger_key) values[std::string(parts[0])] = *number;
    }
  }

  void save() const {
    std::string text = fmt::format("{}: {}\n", ledger_key, ledger_version);
    for (const auto& [key, value] : values) text += fmt::format("{}: {}\n", key, value);
    write_file(file, text);
  }

  fs::path file;
  std::map<std::string, double> values;
};

Trainer::Trainer(TrainSettings settings, fs::path folder, const Searchers& searchers, Logger& log)
    : settings_(std::move(settings)),
      folder_(std::move(folder)),
      searchers_(searchers),
      log_(log) {}

bool Trainer::run(TrainObserver& observer, std::uint64_t spare_seed) {
  const Descriptor lock = lock_folder(folder_);
  const std::string name = printable(folder_.string());
  const fs::path first = folder_of(0) / "weights";
  if (!fs::exists(first)) {
    if (fs::exists(weights_path()))
      throw InputError(
          name, "its weights belong to no run, and would be overwritten; choose another --out");
    fs::create_directories(folder_of(0));
    write_file(first, write_weights(settings_.start, *settings_.game.game));
  } else if (weights_of(0) != settings_.start) {
    throw InputError(name,
                     "this run started from other 'weights'; for a new one, choose another --out");
  }
  for (int generation = 1; generation <= settings_.generations; ++generation) {
    if (!run_generation(generation, observer, mix(spare_seed, generation) >> 32)) return false;
  }
  return true;
}

bool Trainer::run_generation(int generation, TrainObserver& observer, std::uint64_t spare_seed) {
  const MatchSettings match =
      settings_.self_play(generation, folder_, generation_name(generation - 1) + "/weights");
  const BatchContext context{match, searchers_, log_};
  Batch batch(context, folder_of(generation), spare_seed);
  Ledger ledger(folder_of(generation) / "ledger");
  const Instant start = std::chrono::steady_clock::now() - from_seconds(ledger.values["seconds"]);
  const auto note_time = [&] {
    ledger.values["seconds"] = seconds(since(start));
    ledger.save();
  };

  if (!ledger.values.contains("loss")) {
    const double budget = settings_.time
                              ? seconds(*settings_.time - spent_) /
                                    (settings_.generations - generation + 1) * share_for_play
                              : HUGE_VAL;
    bool wanted = true;
    LocalWorkers workers(context, match.concurrency);
    batch.run(workers, [&] {
      if (seconds(since(start)) > ledger.values["seconds"] + 1) note_time();
      wanted =
          observer.working(generation, "playing, " + counted(batch.standings().games(), "game"));
      return wanted && (seconds(since(start)) < budget || batch.standings().games() < least_games);
    });
    note_time();
    if (!wanted || !fit(generation, observer, ledger)) return false;
    note_time();
  }
  spent_ += from_seconds(ledger.values["seconds"]);
  if (!steepness_) steepness_ = ledger.values["steepness"];
  write_file(weights_path(), write_weights(weights_of(generation), *settings_.game.game));
  observer.generation_done({generation, batch.standings().games(),
                            static_cast<std::size_t>(ledger.values["positions"]),
                            ledger.values["loss_before"], ledger.values["loss"]});
  return true;
}

bool Trainer::fit(int generation, TrainObserver& observer, Ledger& ledger) {
  const GameSetup& game = settings_.game;
  TrainingData data;
  for (int source = generation; source > std::max(generation - generations_fitted, 0); --source) {
    if (!observer.working(generation, "reading the games")) return false;
    read_samples(folder_of(source) / ("games." + game.info().records.extension), game,
                 most_positions, data);
  }
  if (data.training.all().empty())
    throw std::runtime_error(
        "the games hold no quiet position with a score to learn from; try fewer 'nodes' or more "
        "games");

  // Found once and then kept, so that the weights keep their scale from one generation to the next.
  if (!steepness_)
    steepness_ = game.game->has_chance()
                     ? 0
                     : fit_steepness(data.training, std::atanh(0.5) / game.info().winning_lead);
  const Objective objective{*steepness_, settings_.result_share};
  const Weights before = weights_of(generation - 1);
  const double loss_before = loss_of(data.held_out, before, objective);
  Weights best = before;
  double loss = loss_before;
  // How far the games can be trusted depends on the game, so the held-out ones decide.
  constexpr std::array cautions{1500.0, 300.0, 60.0};
  for (std::size_t tried = 0; tried < cautions.size(); ++tried) {
    const std::optional<Weights> fitted = fit_weights(
        data.training, best, {settings_.start, cautions.at(tried)}, objective, [&](double done) {
          return observer.working(
              generation, fmt::format("fitting, {:.0f}%",
                                      100 * (static_cast<double>(tried) + done) / cautions.size()));
        });
    if (!fitted) return false;
    if (const double own = loss_of(data.held_out, *fitted, objective); own < loss)
      loss = own, best = *fitted;
  }
  write_file(folder_of(generation) / "weights", write_weights(best, *game.game));
  ledger.values.insert({{"steepness", *steepness_},
                        {"positions", static_cast<double>(data.training.all().size())},
                        {"loss_before", loss_before},
                        {"loss", loss}});
  return true;
}

fs::path Trainer::folder_of(int generation) const { return folder_ / generation_name(generation); }

Weights Trainer::weights_of(int generation) const {
  return open_weights((folder_of(generation) / "weights").string(), *settings_.game.game);
}

}  // namespace ply
