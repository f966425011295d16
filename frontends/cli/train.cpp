#include <fmt/core.h>

#include "base/phrases.hpp"
#include "base/unicode.hpp"
#include "cli/command.hpp"
#include "cli/interrupts.hpp"
#include "cli/json.hpp"
#include "config/config.hpp"
#include "config/yaml.hpp"

namespace ply::cli {

namespace {

class TrainingDisplay final : public TrainObserver {
 public:
  TrainingDisplay(const Invocation& call, int generations)
      : call_(call), generations_(generations) {}

  bool working(int generation, std::string_view activity) override {
    const Duration between_lines =
        progress_.is_terminal() ? std::chrono::milliseconds(100) : std::chrono::seconds(10);
    if (since(last_shown_) >= between_lines) {
      last_shown_ = std::chrono::steady_clock::now();
      const std::string line =
          fmt::format("Generation {} of {}: {}", generation, generations_, activity);
      progress_.is_terminal() ? progress_.show_status(line) : progress_.print(line + '\n');
    }
    return !interrupted();
  }

  void generation_done(const GenerationReport& report) override {
    reports.push_back({{"generation", report.generation},
                       {"games", report.games},
                       {"positions", report.positions},
                       {"loss_before", report.loss_before},
                       {"loss", report.loss}});
    progress_.clear_status();
    (call_.json() ? progress_ : call_.out)
        .print(fmt::format(
            "Generation {}: {}, fitted to {} positions; held-out loss {:.5f}, from {:.5f}\n",
            report.generation, counted(report.games, "game"), report.positions, report.loss,
            report.loss_before));
  }

  void say(std::string_view text) { progress_.print(text); }

  Json reports = Json::array();

 private:
  const Invocation& call_;
  int generations_;
  terminal::Output progress_{stderr};
  Instant last_shown_ = std::chrono::steady_clock::now();
};

ExitStatus run_train(const Invocation& call) {
  const TrainSettings settings =
      read_train(read_yaml(call.options.text("config")), call.registry, call.log);
  Trainer trainer(settings, call.options.text("out"), call.registry, call.log);
  TrainingDisplay display(call, settings.generations);
  catch_interrupts();
  const bool complete = trainer.run(display, fresh_seed());
  const std::string path = trainer.weights_path().string();
  display.say(complete ? "The weights are in " + printable(path) + '\n'
                       : "Interrupted. The games so far are kept; the same command resumes.\n");
  if (call.json()) {
    print_json(call.out, {{"game", settings.game.info().name},
                          {"weights", display.reports.empty() ? Json(nullptr) : Json(path)},
                          {"generations", display.reports}});
  }
  return complete ? done : broke;
}

}  // namespace

Command train_command() {
  return {.name = "train",
          .help = "Learn a game's evaluation from self-play; run again, it resumes",
          .operands = {{.name = "config",
                        .kind = OptionKind::path,
                        .help = "A YAML file with 'game' and 'train'",
                        .required = true}},
          .flags = {{{.name = "out",
                      .kind = OptionKind::path,
                      .help = "The folder for the games and the weights",
                      .required = true},
                     "DIR"}},
          .examples =
              "  plyboard train train.yaml --out run\n"
              "  plyboard play " PLYBOARD_DEFAULT_GAME
              " U C10:weights=run/weights\n"
              "with, in train.yaml:\n"
              "  game: " PLYBOARD_DEFAULT_GAME
              "\n"
              "  train: {minutes: 10}",
          .run = run_train};
}

}  // namespace ply::cli
