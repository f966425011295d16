#pragma once

#include <span>

#include "base/setting.hpp"
#include "plugin/registry.hpp"
#include "process/helper.hpp"
#include "terminal/output.hpp"

namespace ply::cli {

enum ExitStatus : int { done = 0, broke = 1, bad_input = 2 };

/// What a command has to work with.
struct Invocation {
  const Setting& given;    ///< operands and flags as typed, each with its place
  const Options& options;  ///< the same, checked
  const Registry& registry;
  Logger& log;
  terminal::Output& out;

  bool json() const { return options.flag("json"); }
};

/// A flag, with the word that stands for its value in the help.
struct Flag {
  OptionSpec spec;
  std::string value_name{};
};

struct Command {
  std::string name;
  std::string help;
  OptionSpecs operands{};     ///< in order; a last one of kind `list` takes the rest
  std::vector<Flag> flags{};  ///< one of kind `list` may be repeated
  std::string examples{};
  ExitStatus (*run)(const Invocation&) = nullptr;
  bool loads_plugins = true;  ///< or else its registry is empty, and its helper processes load them
};

Command list_command();
Command play_command();
Command match_command();
Command tune_command();
Command report_command();
Command show_command();
Command perft_command();
Command analyze_command();
Command solve_command();
Command tables_command();
Command replay_command();
Command book_command();
Command train_command();
Command bench_command();
Command engine_command();
Command serve_command();
Command new_command();
Command check_command();
Command check_engine_command();
Command manual_command();
Command completions_command();

std::vector<Command> all_commands();
/// Those that every command takes.
std::vector<Flag> common_flags();

extern const HelperRole check_role;

/// Asks which game and who plays, and returns the operands for `play`; none if the person left.
std::optional<KeyValues> ask_what_to_play(const Registry& registry, terminal::Output& out,
                                          const std::stop_token& stop);

/// Runs the program; the arguments are those after its name.
int launch(const std::vector<std::string>& arguments);

}  // namespace ply::cli
