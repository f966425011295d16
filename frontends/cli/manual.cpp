// `plyboard manual`: the manual page, made from the commands' own descriptions.

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "cli/arguments.hpp"

namespace ply::cli {

namespace {

/// One line of text that roff takes literally.
std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text) {
    escaped += c == '\\' ? "\\e" : c == '-' ? "\\-" : c == '\'' ? "\\(aq" : std::string(1, c);
  }
  return escaped;
}

std::string roff_item(std::string_view name, std::string_view value, std::string_view help) {
  return fmt::format(".TP\n\\fB{}\\fR{}\n{}\n", roff(name),
                     value.empty() ? "" : " \\fI" + roff(value) + "\\fR", roff(help));
}

std::string roff_flags(std::span<const Flag> flags) {
  std::string text;
  for (const auto& [spec, value_name] : flags)
    text += roff_item("--" + spec.name, value_name, spec.help);
  return text;
}

std::string roff_command(const Command& command) {
  std::string usage = command.name;
  std::string operands;
  for (const OptionSpec& spec : command.operands) {
    const std::string name = operand_name(spec) + (spec.kind == OptionKind::list ? "..." : "");
    usage += spec.required ? ' ' + name : " [" + name + ']';
    operands += roff_item(name, "", spec.help);
  }
  std::string text = fmt::format(".SS \"{}\"\n{}.\n{}{}", roff(usage), roff(command.help), operands,
                                 roff_flags(command.flags));
  if (command.examples.empty()) return text;
  text += ".PP\n.nf\n";
  for (const std::string_view line : split(command.examples, '\n')) text += roff(line) + '\n';
  return text + ".fi\n";
}

ExitStatus run_manual(const Invocation& call) {
  std::string page = ".TH PLYBOARD 6 \"\" \"Plyboard " PLYBOARD_VERSION R"(" "Games Manual"
.SH NAME
plyboard \- play two\-player board games, live and in batches
.SH SYNOPSIS
\fBplyboard\fR [\fICOMMAND\fR] [\fIOPERAND\fR...] [\fIOPTION\fR...]
.SH DESCRIPTION
Plyboard loads games, players and searchers as plugins.
With no command, on a terminal, it asks which game and who plays.
\fBplyboard\-uci\fR is the same as \fBplyboard engine\fR, for programs that cannot pass arguments.
.SH OPTIONS
Every command takes these.
)" + roff_flags(common_flags()) +
                     ".SH COMMANDS\n";
  for (const Command& command : all_commands()) page += roff_command(command);
  page +=
      ".SH ENVIRONMENT\n" +
      roff_item("PLYBOARD_PLUGIN_PATH", "", "More folders of plugins, with colons between them") +
      roff_item("PLYBOARD_PYTHON", "", "The Python that runs a plugin that is a .py file") +
      roff_item("PLYBOARD_BASELINE", "",
                "If set, games use none of a processor's newer instructions") +
      roff_item("CXX", "", "The compiler for a plugin that is a .cpp file") +
      roff_item("NO_COLOR", "", "If set, boards have no colours") + R"(.SH EXIT STATUS
0 when done, 1 if a check failed or a run broke, and 2 for bad input or usage.
.SH SEE ALSO
The full manual is installed in \fIshare/doc/plyboard\fR.
)";
  call.out.print(page);
  return done;
}

}  // namespace

Command manual_command() {
  return {.name = "manual",
          .help = "Print the manual page, in roff",
          .examples = "  plyboard manual | man -l -",
          .run = run_manual,
          .loads_plugins = false};
}

}  // namespace ply::cli
