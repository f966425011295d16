#include "hosting/client_settings.hpp"

#include <algorithm>

#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/find_program.hpp"
#include "base/unicode.hpp"

namespace ply::hosting {

namespace {

/// The engine options that select the game's own, unless the user has set them.
KeyValues game_settings(const GameSetup& game, const protocol::Dialect& dialect,
                        const KeyValues& given) {
  if (dialect.protocol() == Protocol::gtp) return {};  // which has no options
  KeyValues settings;
  for (const OptionSpec& spec : game.info().options) {
    if (!spec.fallback || !changes_rules(spec.name) ||
        game.options.text(spec.name) == spec.fallback)
      continue;
    if (spec.name == "variant" && dialect.variant(game.options) != dialect.declared().variant)
      continue;  // the protocol has a name for it
    std::pair setting(spec.name, game.options.text(spec.name));
    for (const auto& [variant, name] : game.info().engines.variant_switches) {
      if (spec.name == "variant" && setting.second == variant) setting = {name, "true"};
    }
    const auto is_same = [&](const auto& option) {
      return lower_case(option.first) == lower_case(setting.first);
    };
    if (std::ranges::none_of(given, is_same)) settings.push_back(std::move(setting));
  }
  return settings;
}

/// A backslash and an `n` also end a line, as nothing else can on the command line.
std::vector<std::string> init_lines(std::string text) {
  for (std::size_t at = 0; (at = text.find("\\n", at)) != std::string::npos;)
    text.replace(at, 2, "\n");
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, '\n')) {
    if (!trim(line).empty()) lines.push_back(printable(trim(line)));
  }
  return lines;
}

CommandLine command_line(const Options& options, const std::filesystem::path& config_folder) {
  const std::filesystem::path folder =
      options.has("folder") ? std::filesystem::path(options.text("folder")) : config_folder;
  if (std::error_code error; options.has("folder") && !is_directory(folder, error))
    throw InputError("the engine's folder " + quote(folder.string()) + " does not exist");
  return {find_program(options.text("command"), folder), options.list("args"), folder,
          options.flag("log_stderr") ? LogLevel::info : LogLevel::debug};
}

}  // namespace

OptionSpecs client_options() {
  return {
      {.name = "command",
       .help = "the program: a name on PATH or in /usr/games, or a path",
       .required = true},
      {.name = "args", .kind = OptionKind::list, .help = "its arguments"},
      {.name = "options", .kind = OptionKind::map, .help = "its own options, sent in this order"},
      {.name = "protocol",
       .kind = OptionKind::choice,
       .help = "if not the game's usual one",
       .choices = protocol::protocol_names()},
      {.name = "folder", .kind = OptionKind::path, .help = "to run it in, if not the config's"},
      {.name = "init", .help = "lines to send as soon as it starts"},
      {.name = "start_timeout",
       .kind = OptionKind::number,
       .help = "seconds to start up, off the clock",
       .fallback = "10",
       .max = 3600},
      {.name = "ponder",
       .kind = OptionKind::flag,
       .help = "let it think on the opponent's time",
       .fallback = "false"},
      {.name = "log_stderr",
       .kind = OptionKind::flag,
       .help = "log its standard error at the level info, and not only at debug",
       .fallback = "false"}};
}

ClientSettings read_client_settings(const Options& options, const GameSetup& game,
                                    const std::filesystem::path& folder) {
  const Protocol protocol = options.has("protocol")
                                ? protocol::protocol_named(options.text("protocol")).value()
                                : game.info().engines.protocol;
  ClientSettings settings{.game = game,
                          .dialect = protocol::Dialect::of(*game.game, protocol),
                          .command = command_line(options, folder),
                          .init = init_lines(options.has("init") ? options.text("init") : ""),
                          .start_timeout = std::chrono::round<Duration>(
                              std::chrono::duration<double>(options.number("start_timeout"))),
                          .time_margin = std::chrono::milliseconds(
                              options.has("time_margin") ? options.integer("time_margin") : 0),
                          .ponders = options.flag("ponder")};
  settings.options = game_settings(game, settings.dialect, options.map("options"));
  std::ranges::copy(options.map("options"), std::back_inserter(settings.options));
  return settings;
}

}  // namespace ply::hosting
