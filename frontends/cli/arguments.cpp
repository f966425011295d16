// The only user of CLI11, which is slow to compile.

#include "cli/arguments.hpp"

#include <algorithm>
#include <cctype>

#include <CLI/CLI.hpp>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/phrases.hpp"

namespace ply::cli {

namespace {

void add_flags(CLI::App& app, std::span<const Flag> flags) {
  for (const auto& [spec, value_name] : flags) {
    if (spec.kind == OptionKind::flag) {
      app.add_flag("--" + spec.name)->description(spec.help);
      continue;
    }
    app.add_option("--" + spec.name)
        ->description(spec.help)
        ->type_name(value_name)
        ->required(spec.required)
        ->take_all();
  }
}

void add_command(CLI::App& app, const Command& command, std::span<const Flag> common) {
  CLI::App& sub = *app.add_subcommand(command.name, command.help);
  for (const OptionSpec& spec : command.operands) {
    CLI::Option* operand =
        sub.add_option(operand_name(spec))->description(spec.help)->required(spec.required);
    if (spec.kind == OptionKind::list) operand->expected(-1)->allow_extra_args()->take_all();
  }
  add_flags(sub, command.flags);
  add_flags(sub, common);
}

// Not as CLI11's footer, whose newer versions rewrap it and lose its indentation.
std::string help_of(const CLI::App& app, std::span<const Command> commands) {
  const auto chosen = std::ranges::find_if(
      commands, [&app](const Command& command) { return app.got_subcommand(command.name); });
  const std::string last =
      chosen == commands.end()
          ? "With no command, on a terminal, it asks which game and who plays.\n"
            "Exit status: 0 done, 1 a check failed or a run broke, 2 bad input or usage.\n"
      : chosen->examples.empty() ? ""
                                 : "Examples:\n" + chosen->examples + '\n';
  return std::string(trim(app.help())) + (last.empty() ? "\n" : "\n\n" + last);
}

void collect(Setting& given, const CLI::App& app, const OptionSpec& spec,
             const std::string& place) {
  const std::vector<std::string>& values = app.get_option(place)->results();
  if (values.empty()) return;
  if (values.size() > 1 && spec.kind != OptionKind::list && spec.kind != OptionKind::flag)
    throw InputError(place, "it is given more than once");
  if (spec.kind != OptionKind::list)
    return given.set(Setting::scalar(spec.name, values.back(), place));
  const Setting* earlier = given.find(spec.name);
  Setting list = earlier != nullptr
                     ? *earlier
                     : Setting{.key = spec.name, .form = Setting::Form::list, .place = place};
  for (const std::string& value : values)
    list.children.push_back(Setting::scalar("", value, place));
  given.set(std::move(list));
}

void collect_flags(Setting& given, const CLI::App& app, std::span<const Flag> flags) {
  for (const Flag& flag : flags) collect(given, app, flag.spec, "--" + flag.spec.name);
}

void refuse_leftovers(const CLI::App& app, const std::vector<std::string>& command_names) {
  for (const std::string& word : app.remaining()) {
    if (word == "--") continue;
    if (!word.starts_with("--")) {
      throw InputError(command_names.empty() || word.starts_with('-')
                           ? "unexpected argument " + quote(word) + "; see --help"
                           : unknown_name("command", word, command_names));
    }
    std::vector<std::string> flags;
    for (const CLI::Option* option : app.get_options()) {
      if (option->nonpositional()) flags.push_back(option->get_name());
    }
    throw InputError(unknown_name("option", word.substr(0, word.find('=')), flags));
  }
}

}  // namespace

std::string operand_name(const OptionSpec& operand) {
  std::string name = operand.name;
  for (char& c : name) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  return name;
}

Arguments parse_arguments(std::vector<std::string> words, std::span<const Command> commands,
                          std::span<const Flag> common) {
  CLI::App app("Plays two-player board games, live and in batches.", "plyboard");
  app.allow_extras()->require_subcommand(0, 1);
  app.set_version_flag("--version", std::string("plyboard " PLYBOARD_VERSION));
  add_flags(app, common);
  std::vector<std::string> names;
  for (const Command& command : commands) {
    add_command(app, command, common);
    names.push_back(command.name);
  }

  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::CallForVersion& version) {
    return {.help = version.what() + std::string("\n"), .only_help = true};
  } catch (const CLI::Success&) {
    return {.help = help_of(app, commands), .only_help = true};
  } catch (const CLI::ParseError& error) {
    for (const CLI::App* sub : app.get_subcommands()) refuse_leftovers(*sub, {});
    throw InputError(error.what() + std::string("; see --help"));
  }

  refuse_leftovers(app, app.get_subcommands().empty() ? names : std::vector<std::string>{});
  Arguments arguments{.help = help_of(app, commands)};
  collect_flags(arguments.given, app, common);
  for (const Command& command : commands) {
    if (!app.got_subcommand(command.name)) continue;
    const CLI::App& sub = *app.get_subcommand(command.name);
    refuse_leftovers(sub, {});
    arguments.command = &command;
    for (const OptionSpec& spec : command.operands)
      collect(arguments.given, sub, spec, operand_name(spec));
    collect_flags(arguments.given, sub, command.flags);
    collect_flags(arguments.given, sub, common);
  }
  return arguments;
}

}  // namespace ply::cli
