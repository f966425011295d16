#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>

#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/exception_text.hpp"
#include "base/log.hpp"
#include "base/unicode.hpp"
#include "cli/arguments.hpp"
#include "cli/game_file.hpp"
#include "cli/interrupts.hpp"
#include "match/worker_process.hpp"
#include "plugin/script.hpp"
#include "plugin/source_cache.hpp"
#include "plugin/trial.hpp"
#include "web/helper_role.hpp"

namespace ply::cli {

namespace {

/// In the order of LogLevel.
std::vector<std::string> level_names() {
  return {"trace", "debug", "info", "warning", "error", "off"};
}

std::unique_ptr<Logger> open_log(const Options& options) {
  const bool to_file = options.has("log-file");
  const std::string wanted = options.has("log-level") ? options.text("log-level")
                             : to_file                ? "info"
                                                      : "warning";
  const std::vector<std::string> names = level_names();
  const auto level = std::ranges::find_if(
      names, [&](const std::string& name) { return name.starts_with(wanted); });
  return make_logger(static_cast<LogLevel>(level - names.begin()),
                     to_file ? options.text("log-file") : "");
}

Options check(const Setting& given, const Command& command, const std::vector<Flag>& common) {
  OptionSpecs specs = command.operands;
  for (const Flag& flag : command.flags) specs.push_back(flag.spec);
  for (const Flag& flag : common) specs.push_back(flag.spec);
  return read_options(given, specs, command.name);
}

std::filesystem::path compiled(const std::filesystem::path& source, Logger& log) {
  const std::string name = printable(source.string());
  terminal::Output messages(stderr);
  const auto say_compiling = [&] {
    if (messages.is_terminal()) messages.print("Compiling " + name + "...\n");
  };
  const SourceBuild build = located(name, [&] { return build_source(source, log, say_compiling); });
  if (build.errors.empty()) return build.library;
  for (const std::string_view line : split(trim(build.errors), '\n'))
    messages.print(printable(line) + '\n');
  throw InputError(name, is_script(source) ? "it cannot be loaded" : "it cannot be built");
}

std::vector<std::filesystem::path> libraries_to_load(const Options& options, Logger& log) {
  PluginPaths paths = plugin_paths(options.list("plugins"), log);
  for (const std::filesystem::path& source : paths.sources)
    paths.libraries.push_back(compiled(source, log));
  std::vector<std::filesystem::path> files;
  for (const TriedLibrary& library : usable_libraries(paths, log)) files.push_back(library.file);
  return files;
}

ExitStatus run(const std::vector<std::string>& words) {
  const std::vector<Command> commands = all_commands();
  const std::vector<Flag> common = common_flags();
  Arguments arguments = parse_arguments(words, commands, common);
  terminal::Output out(stdout);
  const bool asks = arguments.command == nullptr;
  if (arguments.only_help || (asks && (!out.is_terminal() || ::isatty(STDIN_FILENO) == 0))) {
    out.print(arguments.help);
    return done;
  }

  const Command& command = asks ? commands.front() : *arguments.command;
  Options options = check(arguments.given, command, common);
  if (script_loader() == nullptr && std::ranges::any_of(options.list("plugins"), is_script))
    restart_in_python(words);
  const std::unique_ptr<Logger> log = open_log(options);
  const Registry registry(command.loads_plugins ? libraries_to_load(options, *log)
                                                : std::vector<std::filesystem::path>{},
                          *log);
  if (asks) {
    const std::optional<KeyValues> answers =
        ask_what_to_play(registry, out, StopOnInterrupt().token());
    if (!answers) return done;
    for (const auto& [key, value] : *answers) arguments.given.set(Setting::scalar(key, value));
    options = check(arguments.given, command, common);
  }
  if (options.has("letters") && options.flag("letters")) out.use_letters();
  const ExitStatus status = command.run({arguments.given, options, registry, *log, out});
  if (std::ferror(stdout) != 0 && errno != EPIPE)
    throw std::runtime_error("cannot write to standard output");
  return status;
}

ExitStatus complain(const std::exception& error, ExitStatus status) {
  report_error(error);
  return status;
}

// A plugin can throw any type, on any thread. A `catch (...)` in launch() would miss other threads.
[[noreturn]] void exit_on_uncaught_exception() {
  if (!std::current_exception()) std::abort();
  std::_Exit(complain(std::runtime_error("a plugin failed: " + current_exception_text()), broke));
}

}  // namespace

std::vector<Flag> common_flags() {
  std::vector<std::string> levels = level_names();
  levels.emplace_back("warn");
  return {{{.name = "json",
            .kind = OptionKind::flag,
            .help = "Print the result as one JSON document",
            .fallback = "false"}},
          {{.name = "plugins",
            .kind = OptionKind::list,
            .help = "Also load the plugins in this folder, .so, .cpp or .py file; may be repeated"},
           "PATH"},
          {{.name = "log-level",
            .kind = OptionKind::choice,
            .help = "trace, debug, info, warning (the default; info with --log-file), error or off",
            .choices = levels},
           "LEVEL"},
          {{.name = "log-file",
            .kind = OptionKind::path,
            .help = "Add the log to this file; warnings still show"},
           "FILE"}};
}

std::vector<Command> all_commands() {
  return {play_command(),       serve_command(),  match_command(),  report_command(),
          list_command(),       show_command(),   perft_command(),  analyze_command(),
          solve_command(),      tables_command(), replay_command(), book_command(),
          engine_command(),     new_command(),    check_command(),  check_engine_command(),
          train_command(),      tune_command(),   bench_command(),  manual_command(),
          completions_command()};
}

int launch(const std::vector<std::string>& arguments) {
  // A limit on file size is then an error that can be reported, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);
  std::set_terminate(exit_on_uncaught_exception);
  run_if_helper(arguments,
                std::array{trial_role, worker_role, check_role, web::server_helper_role});
  try {
    return run(arguments);
  } catch (const InputError& error) {
    return complain(error, bad_input);
  } catch (const std::exception& error) {
    return complain(error, broke);
  }
}

}  // namespace ply::cli
