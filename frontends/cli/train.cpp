#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/atomic_file.hpp"
#include "base/phrases.hpp"
#include "base/scratch_folder.hpp"
#include "base/unicode.hpp"
#include "cli/command.hpp"
#include "cli/config_arguments.hpp"
#include "cli/interrupts.hpp"
#include "cli/json.hpp"
#include "config/config.hpp"
#include "config/input_files.hpp"
#include "mpi/cluster.hpp"
#include "report/exports.hpp"

namespace ply::cli {

namespace {

namespace fs = std::filesystem;

std::string generation_line(const GenerationReport& report) {
  std::string text =
      fmt::format("Generation {}: fitted to {} positions, held-out loss {:.5f} from {:.5f}; {}",
                  report.generation, report.positions, report.loss, report.loss_before,
                  counted(report.games, "game"));
  if (const std::optional<GateReport>& gate = report.gate) {
    text += fmt::format(", Elo {:+.0f} +/- {:.0f}, {}", gate->gain, gate->error,
                        gate->accepted ? "accepted" : "not accepted");
  }
  return text + '\n';
}

Json generation_json(const GenerationReport& report) {
  Json json{{"generation", report.generation},
            {"games", report.games},
            {"positions", report.positions},
            {"loss_before", report.loss_before},
            {"loss", report.loss}};
  if (const std::optional<GateReport>& gate = report.gate) {
    json["gate"] = {{"gain", gate->gain},
                    {"error", gate->error},
                    {"elo", gate->elo},
                    {"accepted", gate->accepted}};
  }
  return json;
}

std::string match_line(const MatchReport& report) {
  const std::string figures = fmt::format("{}, Elo {:+.0f} +/- {:.0f}",
                                          counted(report.games, "game"), report.elo, report.error);
  if (!report.anchor().empty())
    return fmt::format("Against {}, at equal time: {}\n", report.anchor(), figures);
  return fmt::format("Search with {}: {}, {}\n", quote(report.name), figures,
                     report.accepted ? "accepted" : "not accepted");
}

Json match_json(const MatchReport& report) {
  return {{"generation", report.generation}, {"name", report.name},
          {"games", report.games},           {"elo", report.elo},
          {"error", report.error},           {"accepted", report.accepted}};
}

class TrainingDisplay final : public TrainObserver {
 public:
  TrainingDisplay(const Invocation& call, const TrainSettings& settings)
      : call_(call), settings_(settings), folder_(call.options.text("out")) {}

  void planned(int generations) override { generations_ = generations; }

  bool working(int generation, std::string_view activity) override {
    const Duration between_lines =
        progress_.is_terminal() ? std::chrono::milliseconds(100) : std::chrono::seconds(10);
    if (since(last_shown_) >= between_lines) {
      last_shown_ = std::chrono::steady_clock::now();
      const std::string line =
          fmt::format("Generation {}{}: {}", generation,
                      generations_ > 0 ? fmt::format(" of {}", generations_) : "", activity);
      progress_.is_terminal() ? progress_.show_status(line) : progress_.print(line + '\n');
    }
    return !interrupted();
  }

  void generation_done(const GenerationReport& report) override {
    reports_.push_back(report);
    announce(generation_line(report));
  }

  void match_done(const MatchReport& report) override {
    matches_.push_back(report);
    announce(match_line(report));
  }

  void conclude(bool complete) {
    progress_.clear_status();
    progress_.print(complete
                        ? closing_words()
                        : "Interrupted. The games so far are kept; the same command resumes.\n");
    if (call_.json()) print_json(call_.out, as_json());
  }

 private:
  Json as_json() const {
    Json generations = Json::array();
    for (const GenerationReport& report : reports_) generations.push_back(generation_json(report));
    Json matches = Json::array();
    for (const MatchReport& report : matches_) matches.push_back(match_json(report));
    const auto path_of = [this](const char* name) {
      return reports_.empty() ? Json(nullptr) : Json((folder_ / name).string());
    };
    return {{"game", settings_.game.info().name},
            {"weights", path_of("weights")},
            {"report", path_of("report.html")},
            {"generations", generations},
            {"matches", matches}};
  }

  void announce(const std::string& line) {
    write_file(folder_ / "report.html",
               report::as_html(settings_.game.info().name, reports_, matches_));
    write_file(folder_ / "report.json", json_text(as_json()) + '\n');
    progress_.clear_status();
    (call_.json() ? progress_ : call_.out).print(line);
  }

  std::string closing_words() const {
    const bool learnt = std::ranges::any_of(reports_, [](const GenerationReport& report) {
      return !report.gate || report.gate->accepted;
    });
    return fmt::format(
        "{}The weights are in {}, and a report is in {}\n",
        learnt ? "" : "No network beat the first weights, so those stay; train for longer.\n",
        printable((folder_ / "weights").string()), printable((folder_ / "report.html").string()));
  }

  const Invocation& call_;
  const TrainSettings& settings_;
  fs::path folder_;
  int generations_ = 0;
  std::vector<GenerationReport> reports_;
  std::vector<MatchReport> matches_;
  terminal::Output progress_{stderr};
  Instant last_shown_ = std::chrono::steady_clock::now();
};

TrainSettings train_settings(const Invocation& call) {
  if (!call.options.has("config") && !call.options.has("set"))
    throw InputError("name a CONFIG file, or the game with --set game=NAME; see --help");
  return read_train(keys_from(call), call.registry, call.log, stored_run(call.options.text("out")));
}

// The run's folder may be on another machine, so the weights for each batch come in its packed
// batch.
ExitStatus follow_training(const Invocation& call, Cluster& cluster) {
  std::optional<ScratchFolder> folder;
  catch_interrupts();
  cluster.follow(
      [&](const std::string& packed_batch) {
        return unpack_batch(packed_batch, train_settings(call), folder.emplace().path());
      },
      call.registry, call.log);
  return done;
}

ExitStatus run_train(const Invocation& call) {
  const std::unique_ptr<Cluster> cluster = Cluster::join();
  if (cluster && !cluster->leads()) return follow_training(call, *cluster);
  TrainSettings settings = train_settings(call);
  settings.files = input_files(settings, call.registry);
  take_fingerprints(settings.files);
  settings.accept_changes = call.options.flag("accept-changes");
  TrainingDisplay display(call, settings);
  const auto workers_for = [&cluster](const BatchContext& batch, const std::string& packed_batch) {
    return start_workers(cluster.get(), batch, packed_batch);
  };
  catch_interrupts();
  const bool complete = train({settings, call.registry, call.log, display, workers_for},
                              call.options.text("out"), fresh_seed());
  display.conclude(complete);
  return complete ? done : broke;
}

}  // namespace

Command train_command() {
  return {
      .name = "train",
      .help = "Learn a game's evaluation from self-play; run again, it resumes",
      .operands = {{.name = "config",
                    .kind = OptionKind::path,
                    .help = "A YAML file with 'game' and 'train'. Without it, --set makes one"}},
      .flags = {set_flag("game=hex or train.minutes=5"),
                {{.name = "out",
                  .kind = OptionKind::path,
                  .help = "The folder for the weights, the games and report.html",
                  .required = true},
                 "DIR"},
                {{.name = "accept-changes",
                  .kind = OptionKind::flag,
                  .help = "Resume even if a plugin or the file of records has changed",
                  .fallback = "false"}}},
      .examples =
          "  plyboard train train.yaml --out run\n"
          "  plyboard play mygame U C10:weights=run/weights\n"
          "with, in train.yaml:\n"
          "  game: mygame\n"
          "  train: {minutes: 10}",
      .run = run_train};
}

}  // namespace ply::cli
