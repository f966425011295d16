#include <iostream>

#include "cli/game_arguments.hpp"
#include "engine/session.hpp"

namespace ply::cli {

namespace {

ExitStatus run_engine(const Invocation& call) {
  engine::Session session(game_from(call), call.registry,
                          call.options.has("searcher") ? call.options.text("searcher") : "",
                          stdout);
  std::cin.tie(nullptr);
  session.serve(std::cin);
  return done;
}

}  // namespace

Command engine_command() {
  return {.name = "engine",
          .help = "Be an engine: speak UCI or UGI on standard input and output",
          .operands = {game_operand(false)},
          .flags = game_flags(
              {{{.name = "searcher", .help = "A searcher from 'plyboard list'"}, "NAME"}}),
          .examples = "  echo 'go depth 8' | plyboard engine " PLYBOARD_DEFAULT_GAME,
          .run = run_engine};
}

}  // namespace ply::cli
