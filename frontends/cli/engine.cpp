#include <iostream>
#include <sstream>

#include "cli/game_arguments.hpp"
#include "cli/search_arguments.hpp"
#include "engine/session.hpp"
#include "search/levels.hpp"

namespace ply::cli {

namespace {

ExitStatus run_engine(const Invocation& call) {
  engine::Core core({.game = game_from(call),
                     .searcher = searcher_name(call),
                     .searcher_options = searcher_options(call),
                     .limits = limits_from(call.options),
                     .lists_constants = call.options.flag("tunable")},
                    call.registry, stdout);
  std::istringstream bench("bench");
  std::cin.tie(nullptr);
  engine::serve(core, call.options.flag("bench") ? bench : std::cin);
  return done;
}

}  // namespace

Command engine_command() {
  return {
      .name = "engine",
      .help = "Be an engine: speak UCI, UGI, XBoard, GTP or USI on standard input and output",
      .operands = {game_operand(false)},
      .flags = game_flags(search_flags(
          {{{.name = "tunable",
             .kind = OptionKind::flag,
             .help = "List the search's constants among the engine's options",
             .fallback = "false"}},
           {{.name = "bench",
             .kind = OptionKind::flag,
             .help = "Only run the bench, and end with its nodes and speed as OpenBench reads them",
             .fallback = "false"}}})),
      .examples = "  echo 'go depth 8' | plyboard engine " PLYBOARD_DEFAULT_GAME,
      .run = run_engine};
}

}  // namespace ply::cli
