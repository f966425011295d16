#include "cli/game_arguments.hpp"
#include "cli/interrupts.hpp"
#include "cli/json.hpp"
#include "cli/play_arguments.hpp"

namespace ply::cli {

namespace {

Json as_json(const terminal::LiveGame& game, const GameResult& result) {
  const std::unique_ptr<State> start = rewound(*game.state);
  return {{"game", game.setup.info().name},
          {"players", Json::array({game.players.first.name, game.players.second.name})},
          {"seed", game.seed},
          {"result", result.marker()},
          {"points", result.points},
          {"margin", number_or_null(result.margin)},
          {"reason", result.reason},
          {"ending", name_of(result.ending)},
          {"opening", opening_json(game.opening ? &*game.opening : nullptr)},
          {"start", start->text()},
          {"moves", notate_line(*start, game.state->history())},
          {"position", game.state->text()}};
}

ExitStatus run_play(const Invocation& call) {
  terminal::LiveGame game = live_game_from(call);
  const StopOnInterrupt stop;
  const GameResult result = terminal::play_live(game, call.json() ? nullptr : &call.out,
                                                call.registry, call.log, stop.token());
  if (call.json()) print_json(call.out, as_json(game, result));
  return done;
}

}  // namespace

Command play_command() {
  return {
      .name = "play",
      .help = "Play one game",
      .operands = {game_operand(false),
                   {.name = "first",
                    .help = "Who plays the side that opens: U (you; the default), C0 to C10, "
                            "or TYPE[:key=value,...]"},
                   {.name = "second", .help = "Who plays the other side; C2 by default"}},
      .flags = game_flags(
          {{{.name = "config",
             .kind = OptionKind::path,
             .help = "Take the game, players and clock from a YAML file"},
            "FILE"},
           {{.name = "clock",
             .help = "Seconds+increment (300+2), moves/seconds (40/2400) or untimed"},
            "CLOCK"},
           {{.name = "seed", .help = "Fix the dice and all other randomness"}, "N"},
           {{.name = "openings",
             .help = "Start from one of the openings of a file, or of a list that the game has"},
            "FILE"},
           letters_flag(),
           {{.name = "save",
             .kind = OptionKind::path,
             .help = "Keep the game in this file, after any that are there"},
            "FILE"},
           {{.name = "resume",
             .kind = OptionKind::path,
             .help = "Go on with the last game in this file, and keep it there"},
            "FILE"}}),
      .examples = "  plyboard play " PLYBOARD_DEFAULT_GAME
                  " C5 U --clock 300+2 --save mine.pgn\n"
                  "  plyboard play " PLYBOARD_DEFAULT_GAME
                  " computer:depth=6 file:path=moves.txt\n"
                  "  plyboard play --resume mine.pgn",
      .run = run_play};
}

}  // namespace ply::cli
