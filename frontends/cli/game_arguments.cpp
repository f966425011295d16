#include "cli/game_arguments.hpp"

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "config/config.hpp"
#include "game/transcript.hpp"
#include "record/movetext.hpp"

namespace ply::cli {

OptionSpec game_operand(bool required) {
  return {.name = "game",
          .help = required ? "A game from 'plyboard list'"
                           : "A game from 'plyboard list'; " PLYBOARD_DEFAULT_GAME " by default",
          .required = required};
}

OptionSpec moves_operand() {
  return {
      .name = "move", .kind = OptionKind::list, .help = "Moves to play first, one to an argument"};
}

Flag letters_flag() {
  return {{.name = "letters",
           .kind = OptionKind::flag,
           .help = "Draw the pieces as Latin letters",
           .fallback = "false"}};
}

std::vector<Flag> game_flags(std::vector<Flag> more) {
  more.insert(
      more.end(),
      {{{.name = "position",
         .help = "Start from this position, in the game's own text (such as FEN)"},
        "TEXT"},
       {{.name = "variant", .help = "A variant of the rules, from 'plyboard list'"}, "NAME"},
       {{.name = "option",
         .kind = OptionKind::list,
         .help = "Set one of the game's options; may be repeated"},
        "KEY=VALUE"}});
  return more;
}

std::vector<Setting> assignments(const Invocation& call, const std::string& flag) {
  std::vector<Setting> settings;
  for (const std::string& text : call.options.list(flag)) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos)
      throw InputError("--" + flag, quote(text) + " must read KEY=VALUE");
    settings.push_back(
        Setting::scalar(text.substr(0, equals), text.substr(equals + 1), "--" + flag));
  }
  return settings;
}

void apply_game_arguments(Setting& config, const Invocation& call) {
  if (call.options.has("game")) config.set(Setting::scalar("game", call.options.text("game")));
  if (config.find("game") == nullptr) config.set(Setting::scalar("game", PLYBOARD_DEFAULT_GAME));
  for (const char* key : {"position", "variant"}) {
    if (const Setting* flag = call.given.find(key)) config.set(*flag);
  }
  if (!call.options.has("option")) return;
  const Setting* configured = config.find("options");
  Setting options = configured != nullptr && configured->form != Setting::Form::empty
                        ? *configured
                        : Setting{.key = "options", .place = "--option"};
  for (Setting& assignment : assignments(call, "option")) options.set(std::move(assignment));
  config.set(std::move(options));
}

GameSetup game_from(const Invocation& call, const std::string& implied) {
  Setting config;
  if (!implied.empty()) config.set(Setting::scalar("game", implied));
  apply_game_arguments(config, call);
  return read_game(config, call.registry, call.log);
}

std::unique_ptr<State> position_from(const Invocation& call) {
  return after_moves(game_from(call), call.options.list("move"));
}

std::unique_ptr<State> after_moves(const GameSetup& game, std::span<const std::string> moves) {
  std::unique_ptr<State> state = game.start();
  for (const std::string& move : moves) {
    if (is_move_suffix(move) && !state->history().empty()) continue;
    if (const std::vector<std::string> glued = split_moves(game.info(), move);
        glued.size() > 1 && state->read_move(move).matches.empty()) {
      located(quote(move), [&] { play_transcript(*state, glued); });
      continue;
    }
    const std::string place = fmt::format("move {}", state->history().size() + 1);
    state->push(located(place, [&] { return parse_next_move(*state, move); }));
  }
  return state;
}

}  // namespace ply::cli
