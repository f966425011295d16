#include "cli/match.hpp"
#include "config/config.hpp"

namespace ply::cli {

Command tune_command() {
  Command command = match_command();
  command.name = "tune";
  command.help = "Find the best values for a player's options by SPSA; run again, it resumes";
  command.operands.front().help =
      "A YAML file with 'game', one player and 'tune'. Without it, the flags make the config";
  command.examples =
      "  plyboard tune tune.yaml --out tuned\n"
      "with, in tune.yaml:\n"
      "  game: connect4\n"
      "  players: [{type: computer, searcher: mcts, nodes: 300}]\n"
      "  match: {concurrency: 2, openings: {random_plies: 2}}\n"
      "  tune: {games: 2000, parameters: {exploration: {start: 2, min: 0, max: 3}}}";
  command.run = [](const Invocation& call) { return run_batch(call, read_tune); };
  return command;
}

}  // namespace ply::cli
