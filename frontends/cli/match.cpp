#include <fmt/core.h>

#include "base/phrases.hpp"
#include "base/unicode.hpp"
#include "cli/interrupts.hpp"
#include "cli/progress.hpp"
#include "cli/standings_output.hpp"
#include "config/config.hpp"
#include "config/yaml.hpp"
#include "match/batch.hpp"
#include "mpi/cluster.hpp"

namespace ply::cli {

namespace {

ExitStatus lead_batch(const Invocation& call, const BatchContext& context, Workers& workers) {
  terminal::Output messages(stderr);
  Batch batch(context, call.options.text("out"), fresh_seed());
  if (batch.standings().games() > 0)
    messages.print(fmt::format("Resuming after {}.\n", counted(batch.standings().games(), "game")));
  bool complete = false;
  {
    Progress progress(batch.standings());
    complete = batch.run(workers, [&progress] {
      progress.update();
      return !interrupted();
    });
  }
  print_standings(call, {batch.standings(), batch.store().repeated_games()});
  messages.print(complete
                     ? fmt::format("The games are in {}\n", printable(batch.record_path().string()))
                     : "Interrupted. The finished games are kept; the same command resumes.\n");
  return complete ? done : broke;
}

MatchSettings checked_settings(const Invocation& call) {
  MatchSettings settings =
      read_match(read_yaml(call.options.text("config")), call.registry, call.log);
  rehearse({settings, call.registry, call.log});
  return settings;
}

// Only rank 0 speaks, so that an error that every rank meets is reported once.
ExitStatus follow_batch(const Invocation& call, Cluster& cluster) {
  catch_interrupts();
  cluster.follow([&call](const std::string& /*brief*/) { return checked_settings(call); },
                 call.registry, call.log);
  return done;
}

ExitStatus run_match(const Invocation& call) {
  const std::unique_ptr<Cluster> cluster = Cluster::join();
  if (cluster && !cluster->leads()) return follow_batch(call, *cluster);
  const MatchSettings settings = checked_settings(call);
  const BatchContext context{settings, call.registry, call.log};
  const std::unique_ptr<Workers> workers = hire_workers(cluster.get(), context);
  catch_interrupts();
  return lead_batch(call, context, *workers);
}

}  // namespace

Command match_command() {
  return {.name = "match",
          .help = "Play a batch of games from a YAML file; run again, it resumes",
          .operands = {{.name = "config",
                        .kind = OptionKind::path,
                        .help = "The batch's YAML file; see configs/ for examples",
                        .required = true}},
          .flags = {{{.name = "out",
                      .kind = OptionKind::path,
                      .help = "The folder for results.sqlite and the game records",
                      .required = true},
                     "DIR"}},
          .examples =
              "  plyboard match batch.yaml --out results\n"
              "with, in batch.yaml:\n"
              "  game: " PLYBOARD_DEFAULT_GAME
              "\n"
              "  players: [{type: computer, level: 3}, {type: computer, level: 2}]\n"
              "  match: {games: 100, concurrency: 2, openings: {random_plies: 4}}",
          .run = run_match};
}

}  // namespace ply::cli
