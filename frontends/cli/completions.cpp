// `plyboard completions`: scripts that complete commands, flags and games in a shell.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/command.hpp"

namespace ply::cli {

namespace {

// Asked at each completion, so that the user's own plugins are offered too.
constexpr std::string_view command_for_games = "plyboard completions --games 2>/dev/null";

std::vector<Flag> flags_of(const Command& command) {
  std::vector<Flag> flags = command.flags;
  for (Flag& flag : common_flags()) flags.push_back(std::move(flag));
  flags.push_back({{.name = "help", .kind = OptionKind::flag, .help = "Print the help"}});
  return flags;
}

bool starts_with_a_game(const Command& command) {
  return !command.operands.empty() && command.operands.front().name == "game";
}

/// The words that the first operand can be, if they are known.
std::string first_operands(const Command& command, std::string_view games) {
  if (starts_with_a_game(command)) return std::string(games);
  return command.operands.empty()
             ? ""
             : fmt::format("{}", fmt::join(command.operands.front().choices, " "));
}

std::string bash_script(const std::vector<Command>& commands) {
  const std::string games = fmt::format("$({})", command_for_games);
  std::string names;
  std::string flags;
  std::string values;
  std::string operands;
  for (const Command& command : commands) {
    names += command.name + ' ';
    flags += fmt::format("      {}) words='", command.name);
    for (const auto& [spec, value_name] : flags_of(command)) {
      flags += "--" + spec.name + ' ';
      if (!spec.choices.empty() && spec.kind == OptionKind::choice)
        values += fmt::format("      '{} --{}') words='{}' ;;\n", command.name, spec.name,
                              fmt::join(spec.choices, " "));
    }
    flags += "' ;;\n";
    if (const std::string words = first_operands(command, games); !words.empty())
      operands += fmt::format("      {}) words=\"{}\" ;;\n", command.name, words);
  }
  return fmt::format(R"(_plyboard() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} command=${{COMP_WORDS[1]}} words=
  if ((COMP_CWORD == 1)); then
    words='{}--help --version'
  elif [[ $word == -* ]]; then
    case $command in
{}    esac
  elif ((COMP_CWORD == 2)); then
    case $command in
{}    esac
  else
    case "$command ${{COMP_WORDS[COMP_CWORD - 1]}}" in
{}      *' --game') words="{}" ;;
    esac
  fi
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _plyboard plyboard
)",
                     names, flags, operands, values, games);
}

/// For the inside of single quotes in zsh and fish, and of zsh's brackets.
std::string as_description(std::string help) {
  std::erase_if(help,
                [](char c) { return std::string_view("'\\[]").find(c) != std::string_view::npos; });
  return help;
}

std::string zsh_script(const std::vector<Command>& commands) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    names += fmt::format("  '{}:{}'\n", command.name, as_description(command.help));
    cases += fmt::format("  {}) _arguments", command.name);
    for (const auto& [spec, value_name] : flags_of(command)) {
      const std::string value = spec.kind == OptionKind::choice
                                    ? fmt::format("({})", fmt::join(spec.choices, " "))
                                    : "_files";
      cases += fmt::format(" \\\n    '{}--{}[{}]{}'", spec.kind == OptionKind::list ? "*" : "",
                           spec.name, as_description(spec.help),
                           spec.kind == OptionKind::flag ? "" : ":value:" + value);
    }
    if (const std::string words = first_operands(command, fmt::format("$({})", command_for_games));
        !words.empty())
      cases += fmt::format(" \\\n    '1:name:{{compadd {}}}'", words);
    cases += " '*:file:_files' ;;\n";
  }
  return fmt::format(
      "#compdef plyboard\nlocal -a names=(\n{})\n(( CURRENT == 2 )) && {{ _describe command names; "
      "return; }}\n"
      "shift words\n(( CURRENT-- ))\ncase $words[1] in\n{}esac\n",
      names, cases);
}

std::string fish_script(const std::vector<Command>& commands) {
  std::string script;
  for (const Command& command : commands) {
    script += fmt::format("complete -c plyboard -n __fish_use_subcommand -f -a {} -d '{}'\n",
                          command.name, as_description(command.help));
    const std::string within =
        fmt::format("complete -c plyboard -n '__fish_seen_subcommand_from {}'", command.name);
    if (const std::string words = first_operands(command, fmt::format("({})", command_for_games));
        !words.empty())
      script += fmt::format("{} -f -a '{}'\n", within, words);
    for (const auto& [spec, value_name] : flags_of(command)) {
      const std::string value = spec.kind == OptionKind::flag ? ""
                                : spec.kind == OptionKind::choice
                                    ? fmt::format(" -x -a '{}'", fmt::join(spec.choices, " "))
                                    : " -r -F";
      script +=
          fmt::format("{} -l {}{} -d '{}'\n", within, spec.name, value, as_description(spec.help));
    }
  }
  return script;
}

ExitStatus run_completions(const Invocation& call) {
  if (call.options.flag("games")) {
    for (const auto& [name, game] : call.registry.games()) call.out.print(name + '\n');
    return done;
  }
  const std::string& shell = call.options.text("shell");
  call.out.print((shell == "bash"  ? bash_script
                  : shell == "zsh" ? zsh_script
                                   : fish_script)(all_commands()));
  return done;
}

}  // namespace

Command completions_command() {
  return {.name = "completions",
          .help = "Print a script that completes commands, flags and games in a shell",
          .operands = {{.name = "shell",
                        .kind = OptionKind::choice,
                        .help = "bash (the default), zsh or fish",
                        .fallback = "bash",
                        .choices = {"bash", "zsh", "fish"}}},
          .flags = {{{.name = "games",
                      .kind = OptionKind::flag,
                      .help = "Print the names of the games instead, as those scripts need",
                      .fallback = "false"}}},
          .examples = "  source <(plyboard completions bash)",
          .run = run_completions};
}

}  // namespace ply::cli
