#include "plugin/library.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include <fmt/core.h>
#include <boost/dll/shared_library.hpp>
#include <plyboard/detail/manifest.hpp>

#include "base/descriptor.hpp"

namespace ply {

namespace {

namespace fs = std::filesystem;

constexpr std::chrono::seconds longest_load(10);

const detail::Manifest& open_manifest(const fs::path& file) {
  // Lazy binding would end the host at the first call of a missing symbol.
  const auto mode = static_cast<boost::dll::load_mode::type>(RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
  std::error_code error;
  const boost::dll::shared_library library(fs::absolute(file), error, mode);
  if (error) {
    const char* detail = ::dlerror();
    std::string reason = detail != nullptr ? detail : error.message();
    const std::string prefix = fs::absolute(file).string() + ": ";
    throw std::runtime_error(reason.starts_with(prefix) ? reason.substr(prefix.size()) : reason);
  }
  if (!library.has(detail::manifest_symbol)) {
    throw std::runtime_error(
        fmt::format("it is not a plugin: it does not export {}", detail::manifest_symbol));
  }
  return library.get<const detail::Manifest>(detail::manifest_symbol);
}

/// Writes a byte for each file that it survives.
[[noreturn]] void try_in_child(std::span<const fs::path> files, int progress) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit no_core{};
  ::setrlimit(RLIMIT_CORE, &no_core);
  const int nowhere = ::open("/dev/null", O_RDWR);
  for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) ::dup2(nowhere, standard);
  for (const fs::path& file : files) {
    try {
      load_plugin(file);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the parent will meet it too
    }
    write_all(progress, ".");
  }
  ::_exit(0);
}

struct Trial {
  std::size_t survived = 0;
  std::string reason;  // why it got no further
};

Trial run_trial(std::span<const fs::path> files) {
  Pipe progress;
  const pid_t child = ::fork();
  if (child < 0) throw_system_error("cannot start a process to try the plugins");
  if (child == 0) try_in_child(files, progress.write_end.get());
  progress.write_end = Descriptor();

  Trial trial;
  bool answered = true;
  for (char mark = 0; trial.survived < files.size(); ++trial.survived) {
    answered = wait_readable(progress.read_end.get(), longest_load);
    if (!answered || ::read(progress.read_end.get(), &mark, 1) != 1) break;
  }
  if (!answered) ::kill(child, SIGKILL);
  int status = 0;
  ::waitpid(child, &status, 0);
  trial.reason =
      answered ? fmt::format("it is damaged, and crashes on loading ({})", describe_exit(status))
               : "it hangs on loading";
  return trial;
}

}  // namespace

Plugin load_plugin(const fs::path& file) {
  const detail::Manifest& manifest = open_manifest(file);
  if (manifest.abi != detail::abi_version) {
    throw std::runtime_error(
        fmt::format("it was built for plugin ABI {}, and this is ABI {}; rebuild it", manifest.abi,
                    detail::abi_version));
  }
  if (std::string_view(manifest.library) != detail::standard_library) {
    throw std::runtime_error(
        fmt::format("it was built with {}, and this program with {}; rebuild it", manifest.library,
                    detail::standard_library));
  }
  if (manifest.game != nullptr) return {.game = &manifest.game()};
  if (manifest.player != nullptr) return {.player = &manifest.player()};
  if (manifest.searcher != nullptr) return {.searcher = &manifest.searcher()};
  throw std::runtime_error("its manifest is empty");
}

std::map<fs::path, std::string> find_fatal_libraries(std::span<const fs::path> files) {
  std::map<fs::path, std::string> fatal;
  while (!files.empty()) {
    Trial trial = run_trial(files);
    if (trial.survived == files.size()) break;
    fatal[files[trial.survived]] = std::move(trial.reason);
    files = files.subspan(trial.survived + 1);
  }
  return fatal;
}

}  // namespace ply
