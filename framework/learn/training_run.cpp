#include "learn/training_run.hpp"

#include <algorithm>
#include <climits>
#include <cmath>

#include <fmt/format.h>

#include "base/atomic_file.hpp"
#include "base/content_lines.hpp"
#include "base/phrases.hpp"
#include "base/unicode.hpp"
#include "learn/packed_games.hpp"
#include "match/batch.hpp"
#include "match/folder.hpp"
#include "network/model.hpp"
#include "network/network_file.hpp"
#include "process/serialization.hpp"

namespace ply {

namespace fs = std::filesystem;

namespace {

constexpr const char* version_key = "plyboard-training";

std::string pairs_as_text(const Identity& pairs) {
  std::string text = fmt::format("{}: 1\n", version_key);
  for (const auto& [key, value] : pairs)
    text += printable(fmt::format("{}: {}", key, value)) + '\n';
  return text;
}

Identity pairs_in(LineReader text) {
  Identity pairs;
  ContentLines lines(std::move(text));
  while (const std::optional<std::string> line = lines.next()) {
    const std::size_t colon = std::min(line->find(':'), line->size());
    pairs[line->substr(0, colon)] = line->substr(std::min(colon + 2, line->size()));
  }
  return pairs;
}

}  // namespace

fs::path model_path(int generation) { return fmt::format("generation-{}/weights", generation); }

StoredRun stored_run(const fs::path& folder) {
  std::error_code error;
  const bool resumes =
      fs::exists(folder / model_path(0), error) && fs::exists(folder / "settings", error);
  if (!resumes) return {};
  return {pairs_in(LineReader(folder / "settings")), folder / model_path(0)};
}

TrainingRun::TrainingRun(const TrainContext& context, fs::path folder, std::uint64_t spare_seed)
    : context_(context),
      folder_(std::move(folder)),
      lock_(lock_folder(folder_)),
      spare_seed_(spare_seed) {
  start_or_resume();
  keep_fingerprints();
  remove_drafts();
  generations_ = settings().is_endless ? INT_MAX - 1 : plan_generations();
  if (!settings().is_endless) observer().planned(generations_);
}

int TrainingRun::plan_generations() const {
  const char* last_noted = settings().network ? "games" : "loss";
  int finished = 0;
  double spent = log_of(0)["seconds"];
  while (log_of(finished + 1).has(last_noted)) spent += log_of(++finished)["seconds"];
  const double whole =
      settings().fills_time ? seconds(*settings().time) - seconds_for_matches() : 0;
  const double more = whole > spent ? settings().generations * (1 - spent / whole) : 0;
  return std::max(settings().generations, finished + static_cast<int>(std::lround(more)));
}

void TrainingRun::start_or_resume() const {
  const std::string name = printable(folder_.string());
  const bool resumes = fs::exists(model_file(0));
  if (!resumes && fs::exists(folder_ / "weights"))
    throw InputError(
        name, "its weights belong to no run, and would be overwritten; choose another --out");
  // A run that learns terms keeps all of its batches, which guard its settings.
  if (resumes && fs::exists(folder_ / "settings") != settings().network.has_value())
    throw InputError(name,
                     fmt::format("this run needs 'model: {}'; for a new one, choose another --out",
                                 settings().network ? "terms" : "network"));
  if (settings().network) keep_identity();
  if (!resumes) {
    fs::create_directories(folder_of(0));
    return write_file(model_file(0), settings().start);
  }
  const GameSetup& game = settings().game;
  if (Model(model_file(0).string(), *game.game).text_for(*game.start()) != settings().start)
    throw InputError(name,
                     "this run started from other 'weights', which are in its generation-0; for a "
                     "new run, choose another --out");
}

void TrainingRun::keep_identity() const {
  const std::string text = pairs_as_text(settings().identity);
  const fs::path file = folder_ / "settings";
  if (!fs::exists(model_file(0))) return write_file(file, text);
  refuse_changes(pairs_in(LineReader(file)), pairs_in({"", text}), folder_,
                 "Only 'minutes', 'generations', 'games' and 'concurrency' may change");
}

void TrainingRun::keep_fingerprints() const {
  const fs::path file = folder_ / "fingerprints";
  Fingerprints before = fs::exists(file) ? pairs_in(LineReader(file)) : Fingerprints{};
  before.erase(version_key);
  // Records may be deleted once they have been fitted to.
  if (std::ranges::count(settings().files, "train.records", &InputFile::key) == 0)
    before.erase("train.records");
  check_fingerprints(before, settings().files, settings().accept_changes, folder_, context_.log);
  write_file(file, pairs_as_text(fingerprints_of(settings().files)));
}

// A finished generation's files are never written again, so nothing else would clear up there.
void TrainingRun::remove_drafts() const {
  for (const char* name : {"settings", "fingerprints", "weights", "report.html"})
    remove_drafts_of(folder_ / name);
  for (int generation = 0; fs::exists(folder_of(generation)); ++generation) {
    for (const fs::path& file : {model_file(generation), records_of(generation),
                                 packed_games_of(generation), folder_of(generation) / "ledger"})
      remove_drafts_of(file);
  }
}

std::uint64_t TrainingRun::seed_of(int generation) const {
  return mix(settings().seed.value_or(spare_seed_), generation) >> 32;
}

fs::path TrainingRun::folder_of(int generation) const {
  return model_file(generation).parent_path();
}

fs::path TrainingRun::model_file(int generation) const { return folder_ / model_path(generation); }

fs::path TrainingRun::records_of(int generation) const {
  return folder_of(generation) / ("games." + settings().game.info().records.extension);
}

double TrainingRun::seconds_for_matches() const {
  // An endless run plays them again and again, each time after about half of its time so far.
  constexpr double longest = 600;
  if (settings().is_endless) return std::min(settings().network->match_share * spent_ / 2, longest);
  return settings().time && settings().network
             ? settings().network->match_share * seconds(*settings().time)
             : 0;
}

double TrainingRun::seconds_left() const {
  return settings().time ? std::max(seconds(*settings().time) - seconds_for_matches() - spent_, 0.0)
                         : HUGE_VAL;
}

std::optional<Standings> TrainingRun::play(const BatchPlan& plan, GenerationLog& log, double limit,
                                           bool (*is_enough)(const Standings&)) {
  constexpr std::int64_t least_games = 4;  // so that some are held out
  const MatchSettings match = settings().self_play(plan, folder_);
  const BatchContext context{match, context_.registry, context_.log};
  Batch batch(context, folder_of(plan.generation) / plan.match, seed_of(plan.generation));
  bool wanted = true;
  batch.run(*context_.start_workers(context, pack_batch(plan)), [&] {
    if (log.elapsed() > log["seconds"] + 1) log.note();
    const std::int64_t games = batch.standings().games();
    wanted = observer().working(
        plan.generation, (plan.match.empty() ? "playing, " : "match " + quote(plan.match) + ", ") +
                             counted(games, "game"));
    if (is_enough != nullptr && is_enough(batch.standings())) return false;
    return wanted && (log.elapsed() < limit || games < least_games);
  });
  log.note();
  if (!wanted) return std::nullopt;
  if (batch.standings().only_repeats(0)) {
    context_.log.warn(fmt::format(
        "generation {}: {} of {} games could only repeat earlier ones; raise 'random_plies'",
        plan.generation, batch.standings().uncounted(), batch.standings().games()));
  }
  return std::move(batch).take_standings();
}

Standings TrainingRun::standings_of(const BatchPlan& plan) const {
  const MatchSettings match = settings().self_play(plan, folder_);
  return Batch({match, context_.registry, context_.log}, folder_of(plan.generation),
               seed_of(plan.generation))
      .take_standings();
}

void TrainingRun::discard_games(int generation) const {
  if (fs::exists(records_of(generation)) && fs::exists(packed_games_of(generation)))
    drop_inner_findings(packed_games_of(generation));
  fs::remove(records_of(generation));
  for (const char* name :
       {"results.sqlite", "results.sqlite-journal", "results.sqlite-wal", "results.sqlite-shm"})
    fs::remove(folder_of(generation) / name);
}

void TrainingRun::publish(int generation, const std::optional<SearchSettings>& search) const {
  const Model model(model_file(generation).string(), *settings().game.game);
  const detail::Network* network = model.network();
  if (!search || network == nullptr || network->search() == *search)
    return write_file(folder_ / "weights", bytes_of_model(model_file(generation)));
  write_file(folder_ / "weights",
             write_network({network->inputs(), static_cast<int>(network->layout().width),
                            network->scale(), network->values(), *search}));
}

std::string TrainingRun::pack_batch(const BatchPlan& plan) const {
  std::map<int, std::string> weights;
  for (const int player : plan.players) weights[player] = bytes_of_model(model_file(player));
  return pack(plan.generation, plan.players, plan.match, plan.searchers, plan.options, weights);
}

MatchSettings unpack_batch(const std::string& packed_batch, const TrainSettings& settings,
                           const fs::path& folder) {
  BatchPlan plan;
  std::map<int, std::string> weights;
  unpack(packed_batch, plan.generation, plan.players, plan.match, plan.searchers, plan.options,
         weights);
  for (const auto& [player, text] : weights) {
    const fs::path file = folder / model_path(player);
    fs::create_directories(file.parent_path());
    write_file(file, text);
  }
  return settings.self_play(plan, folder);
}

}  // namespace ply
