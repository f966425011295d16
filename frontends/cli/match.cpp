#include "cli/match.hpp"

#include <csignal>

#include <fmt/format.h>

#include "base/atomic_file.hpp"
#include "base/phrases.hpp"
#include "base/unicode.hpp"
#include "cli/config_arguments.hpp"
#include "cli/interrupts.hpp"
#include "cli/progress.hpp"
#include "cli/standings_output.hpp"
#include "config/config.hpp"
#include "config/input_files.hpp"
#include "match/batch.hpp"
#include "mpi/cluster.hpp"
#include "report/exports.hpp"

namespace ply::cli {

namespace {

/// What is left to say once a batch's folder is closed.
struct BatchEnd {
  std::int64_t repeated_games;
  std::vector<Usage> usage;
  std::filesystem::path records;
  bool complete;
  bool stopped_on_repeats;
  Standings standings;
};

BatchEnd play_batch(const Invocation& call, const BatchContext& context, Cluster* cluster) {
  const std::unique_ptr<Workers> workers = start_workers(cluster, context);
  catch_interrupts();
  Batch batch(context, call.options.text("out"), fresh_seed());
  if (batch.standings().games() > 0) {
    terminal::Output(stderr).print(
        fmt::format("Resuming after {}.\n", counted(batch.standings().games(), "game")));
  }
  Progress progress(batch.standings());
  const bool complete = batch.run(*workers, [&progress] {
    progress.update();
    return !interrupted();
  });
  const std::int64_t repeated = batch.store().repeated_games();
  return {repeated,
          batch.store().usage(batch.standings().info()),
          batch.record_path(),
          complete,
          batch.stopped_on_repeats(),
          std::move(batch).take_standings()};
}

ExitStatus conclude_batch(const Invocation& call, const BatchEnd& end) {
  // All is stored, so a signal may now cut the rating of many players short.
  if (!interrupted()) {
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
  }
  const report::Summary summary(end.standings, end.repeated_games, end.usage);
  print_standings(call, summary);
  if (end.stopped_on_repeats) {
    throw InputError(call.options.has("config") ? printable(call.options.text("config")) : "",
                     fmt::format("stopped, as the players have no new games to play: {}. Start "
                                 "again with another --out",
                                 summary.note_on_repeats()));
  }
  warn_of_results(call, summary);
  if (summary.tuning() != nullptr) {
    const std::filesystem::path page = end.records.parent_path() / "report.html";
    write_file(page, report::as_html(summary));
    terminal::Output(stderr).print(
        fmt::format("The paths are plotted in {}\n", printable(page.string())));
  }
  terminal::Output(stderr).print(
      end.complete ? fmt::format("The games are in {}\n", printable(end.records.string()))
                   : "Interrupted. The finished games are kept; the same command resumes.\n");
  return end.complete ? done : broke;
}

MatchSettings checked_settings(const Invocation& call, BatchReader read) {
  MatchSettings settings = read(config_from(call), call.registry, call.log);
  std::vector<InputFile> files = input_files(settings, call.registry);
  check_start_up({settings, call.registry, call.log});
  take_fingerprints(files);
  settings.files = std::move(files);
  settings.accept_changes = call.options.flag("accept-changes");
  return settings;
}

// Only rank 0 speaks, so that an error that every rank meets is reported once.
ExitStatus follow_batch(const Invocation& call, Cluster& cluster, BatchReader read) {
  catch_interrupts();
  cluster.follow([&](const std::string& /*packed_batch*/) { return checked_settings(call, read); },
                 call.registry, call.log);
  return done;
}

}  // namespace

ExitStatus run_batch(const Invocation& call, BatchReader read) {
  const std::unique_ptr<Cluster> cluster = Cluster::join();
  if (cluster && !cluster->leads()) return follow_batch(call, *cluster, read);
  const MatchSettings settings = checked_settings(call, read);
  return conclude_batch(call, play_batch(call, {settings, call.registry, call.log}, cluster.get()));
}

Command match_command() {
  return {.name = "match",
          .help = "Play a batch of games; run again, it resumes",
          .operands = {config_operand()},
          .flags = with_config_flags(
              {{{.name = "out",
                 .kind = OptionKind::path,
                 .help = "The folder for results.sqlite and the game records",
                 .required = true},
                "DIR"},
               {{.name = "accept-changes",
                 .kind = OptionKind::flag,
                 .help = "Resume even if an engine, plugin, weights file or book has changed",
                 .fallback = "false"}}}),
          .examples = "  plyboard match --set game=" PLYBOARD_DEFAULT_GAME
                      " --player C3 --player C2 --set match.games=100 --out results\n"
                      "  plyboard match batch.yaml --out results\n"
                      "with, in batch.yaml:\n"
                      "  game: " PLYBOARD_DEFAULT_GAME
                      "\n"
                      "  players: [{type: computer, level: 3}, {type: computer, level: 2}]\n"
                      "  match: {games: 100, concurrency: 2, openings: {random_plies: 4}}",
          .run = [](const Invocation& call) { return run_batch(call, read_match); }};
}

}  // namespace ply::cli
