#include <fmt/format.h>

#include "base/phrases.hpp"
#include "base/unicode.hpp"
#include "cli/game_arguments.hpp"
#include "cli/json.hpp"
#include "compliance/compliance.hpp"

namespace ply::cli {

namespace {

using compliance::StepResult;
using compliance::StepVerdict;

std::string_view verdict_name(StepVerdict verdict) {
  return verdict == StepVerdict::passed   ? "passed"
         : verdict == StepVerdict::failed ? "failed"
                                          : "skipped";
}

/// The operands and flags, as the keys of an `engine` player.
hosting::ClientSettings engine_to_check(const Invocation& call) {
  Options::Values values = read_options(Setting::from({{"command", call.options.text("command")}}),
                                        hosting::client_options(), "engine")
                               .values();
  for (const auto& [flag, key] : KeyValues{{"args", "args"},
                                           {"protocol", "protocol"},
                                           {"start-timeout", "start_timeout"},
                                           {"time-margin", "time_margin"}}) {
    if (call.options.has(flag)) values[key] = call.options.values().at(flag);
  }
  for (const Setting& option : assignments(call, "engine-option"))
    values["options"].items.emplace_back(option.key, option.text);
  const GameSetup game = game_from(call);
  if (game.start()->outcome()) throw InputError("--position", "the game is over there");
  return hosting::read_client_settings(Options(std::move(values)), game, {});
}

ExitStatus run_check_engine(const Invocation& call) {
  const hosting::ClientSettings settings = engine_to_check(call);
  Json steps = Json::array();
  int failures = 0;
  compliance::check_engine(settings, call.log, [&](const StepResult& step) {
    const std::string cause = printable(step.cause);
    failures += step.verdict == StepVerdict::failed ? 1 : 0;
    steps.push_back({{"name", step.name},
                     {"verdict", verdict_name(step.verdict)},
                     {"cause", cause.empty() ? Json() : Json(cause)}});
    if (call.json()) return;
    call.out.print(
        fmt::format("{:<17}{}{}{}\n", step.name,
                    step.verdict == StepVerdict::failed ? "FAILED" : verdict_name(step.verdict),
                    cause.empty() ? "" : ": ", cause));
  });
  const std::string command = printable(call.options.text("command"));
  const std::string_view protocol = protocol::name_of(settings.dialect.protocol());
  if (call.json()) {
    print_json(call.out, {{"game", settings.game.info().name},
                          {"command", command},
                          {"protocol", protocol},
                          {"passed", failures == 0},
                          {"steps", steps}});
  } else {
    call.out.print(failures == 0 ? fmt::format("\n{} passed the check of {}.\n", command, protocol)
                                 : fmt::format("\n{} FAILED {} of the check of {}.\n", command,
                                               counted(failures, "step"), protocol));
  }
  return failures == 0 ? done : broke;
}

}  // namespace

Command check_engine_command() {
  return {
      .name = "check-engine",
      .help = "Test whether an engine keeps to its protocol",
      .operands = {game_operand(),
                   {.name = "command",
                    .help = "The engine: a name on PATH or in /usr/games, or a path",
                    .required = true},
                   {.name = "args", .kind = OptionKind::list, .help = "Its arguments, after --"}},
      .flags = game_flags({{{.name = "protocol",
                             .kind = OptionKind::choice,
                             .help = "uci, ugi, xboard, gtp or usi, if not the game's usual one",
                             .choices = protocol::protocol_names()},
                            "NAME"},
                           {{.name = "engine-option",
                             .kind = OptionKind::list,
                             .help = "Set one of the engine's own options; may be repeated"},
                            "KEY=VALUE"},
                           {{.name = "start-timeout",
                             .kind = OptionKind::number,
                             .help = "How long to wait for each answer; 10 by default",
                             .max = 3600},
                            "SECONDS"},
                           {{.name = "time-margin",
                             .kind = OptionKind::integer,
                             .help = "By how much it may overrun its clock or its movetime"},
                            "MS"}}),
      .examples =
          "  plyboard check-engine chess stockfish\n"
          "  plyboard check-engine go gnugo --protocol gtp -- --mode gtp",
      .run = run_check_engine};
}

}  // namespace ply::cli
