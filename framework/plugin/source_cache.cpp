#include "plugin/source_cache.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <sstream>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/random.hpp>

#include "base/atomic_file.hpp"
#include "base/scratch_folder.hpp"
#include "base/sleep.hpp"
#include "base/unicode.hpp"
#include "plugin/cache_folder.hpp"
#include "plugin/file_stamp.hpp"
#include "plugin/precompiled_header.hpp"
#include "plugin/script.hpp"
#include "plugin/trial.hpp"

namespace ply {

namespace {

namespace fs = std::filesystem;
using FileTime = std::pair<std::time_t, long>;

std::uint64_t hash_of(std::string_view text) { return std::hash<std::string_view>{}(text); }

/// By the clock that the kernel dates files with.
FileTime file_time_now() {
  timespec now{};
  ::clock_gettime(CLOCK_REALTIME_COARSE, &now);
  return {now.tv_sec, now.tv_nsec};
}

// A time in the future is another machine's clock, and no sign of a change.
bool changed_since(const fs::path& file, FileTime start) {
  struct stat status{};
  if (::stat(file.c_str(), &status) != 0) return false;
  const FileTime changed(status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
  timespec now{};
  ::clock_gettime(CLOCK_REALTIME, &now);
  return changed >= start && changed <= FileTime(now.tv_sec, now.tv_nsec);
}

/// One source's folder in the cache: its latest libraries, and the list of what the last one read.
class CacheEntry {
 public:
  CacheEntry(const fs::path& source, std::string_view compiler_identity)
      : source_(fs::absolute(source).lexically_normal()),
        folder_(cache_root() /
                fmt::format("{:.40}-{:016x}", source.stem().string(), hash_of(source_.native()))),
        compiler_hash_(hash_of(compiler_identity)) {}

  const fs::path& folder() const { return folder_; }

  /// What the last build read, which the next is likely to read too.
  std::vector<fs::path> last_inputs() const {
    std::vector<fs::path> inputs;
    std::ifstream list(folder_ / "inputs");
    for (std::string line; std::getline(list, line);) inputs.emplace_back(line);
    if (inputs.empty()) inputs.push_back(source_);
    return inputs;
  }

  /// Where the library is kept that these files make as they now are.
  fs::path library_for(const std::vector<fs::path>& inputs) const {
    std::uint64_t hash = compiler_hash_;
    for (const fs::path& input : inputs) {
      std::ostringstream bytes;
      bytes << std::ifstream(input, std::ios::binary).rdbuf();
      hash = mix(mix(hash, hash_of(input.filename().native())), hash_of(bytes.view()));
    }
    return folder_ / fmt::format("{:016x}{}", hash, is_script(source_) ? ".py" : ".so");
  }

  /// Waits for any other build. The lock only saves work: where there are none, all still goes
  /// well.
  Descriptor lock(const std::stop_token& stop) const {
    std::error_code error;
    fs::create_directories(folder_, error);
    Descriptor file(::open((folder_ / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    if (!file) {
      throw InputError(fmt::format(
          "cannot keep compiled plugins in {}: {}; name another folder in XDG_CACHE_HOME",
          printable(cache_root().string()), error ? error.message() : std::strerror(errno)));
    }
    while (::flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK &&
           sleep_for(std::chrono::milliseconds(20), stop)) {
    }
    return file;
  }

  void keep(const fs::path& draft, const fs::path& library,
            const std::vector<fs::path>& inputs) const {
    constexpr std::size_t most_kept = 8;
    move_into_cache(draft, library);
    std::string list;
    for (const fs::path& input : inputs) list += input.string() + '\n';
    write_file(folder_ / "inputs", list);
    prune_cache(folder_, library.extension().native(), most_kept);
  }

 private:
  fs::path source_;
  fs::path folder_;
  std::uint64_t compiler_hash_;
};

PrecompiledHeader header_for(const fs::path& source, const Compiler& compiler) {
  return {source, compiler, cache_root() / "headers"};
}

/// For a folder, what changes when a file is added to it.
std::string input_stamp(const fs::path& input) {
  std::error_code error;
  if (!fs::is_directory(input, error)) return stamp_of(input);
  return std::to_string(fs::last_write_time(input, error).time_since_epoch().count());
}

SourceBuild build_that_reads(const std::vector<fs::path>& inputs) {
  SourceBuild build;
  for (const fs::path& input : inputs) build.inputs[input] = input_stamp(input);
  return build;
}

std::optional<SourceBuild> find_cached(const CacheEntry& entry) {
  const std::vector<fs::path> inputs = entry.last_inputs();
  SourceBuild build = build_that_reads(inputs);
  build.library = entry.library_for(inputs);
  std::error_code error;
  return fs::exists(build.library, error) ? std::optional(build) : std::nullopt;
}

/// None if it was stopped, or a file was saved meanwhile, so that the result would be of neither
/// version.
std::optional<SourceBuild> compile(const fs::path& source, const Compiler& compiler,
                                   const CacheEntry& entry, Logger& log,
                                   const std::stop_token& stop) {
  // That clock ticks slowly, so a file saved just before would seem to be saved during the build.
  constexpr std::chrono::milliseconds two_ticks(20);
  if (!sleep_for(two_ticks, stop)) return std::nullopt;
  const FileTime start = file_time_now();
  SourceBuild build = build_that_reads(entry.last_inputs());
  const ScratchFolder scratch(entry.folder());
  const fs::path draft = scratch.path() / "plugin.so";
  const std::optional<Compiler::Result> result =
      compiler.build(source, header_for(source, compiler).if_ready(), draft,
                     [&] { return !stop.stop_requested() && !build.is_stale(); });
  if (!result || build.is_stale()) return std::nullopt;

  // At a header that is missing, the compiler lists nothing. It may yet be put beside the source.
  const std::vector<fs::path>& inputs = result->inputs;
  build.inputs.merge(
      build_that_reads(inputs.empty() ? std::vector{fs::absolute(source).parent_path()} : inputs)
          .inputs);
  const fs::path library = entry.library_for(inputs);
  if (std::ranges::any_of(inputs, [&](const fs::path& file) { return changed_since(file, start); }))
    return std::nullopt;
  if (!result->succeeded) {
    build.errors = result->output;
  } else if (const std::string error = try_libraries({&draft, 1}, log).front().error;
             !error.empty()) {
    build.errors = fmt::format("{} compiles, but {}\n", source.string(), error);
  } else {
    entry.keep(draft, build.library = library, inputs);
  }
  return build;
}

// It is tried every time, as the modules that it imports may have changed.
SourceBuild copy_script(const fs::path& source, Logger& log, const std::stop_token& stop) {
  const CacheEntry entry(source, "");
  const std::vector inputs{fs::absolute(source).lexically_normal()};
  SourceBuild build = build_that_reads(inputs);
  {
    const Descriptor lock = entry.lock(stop);
    const ScratchFolder scratch(entry.folder());
    const fs::path draft = scratch.path() / source.filename();
    std::error_code error;
    if (!fs::copy_file(source, draft, error))
      throw InputError("cannot read this file: " + error.message());
    build.library = entry.library_for({draft});
    // Runs that are under way hold an earlier copy open, and must find it unchanged.
    if (!fs::exists(build.library, error)) entry.keep(draft, build.library, inputs);
  }
  build.errors = try_libraries({&build.library, 1}, log).front().error;
  if (!build.errors.empty()) build.library.clear();
  return build;
}

}  // namespace

fs::path source_of_script(const fs::path& library) {
  std::string source;
  std::getline(std::ifstream(library.parent_path() / "inputs"), source);
  return source;
}

bool SourceBuild::is_stale() const {
  return std::ranges::any_of(
      inputs, [](const auto& input) { return input_stamp(input.first) != input.second; });
}

void prepare_next_build(const fs::path& source, const std::function<bool()>& keep_going) {
  if (is_script(source)) return;
  const Compiler compiler;
  header_for(source, compiler).make(keep_going);
}

SourceBuild build_source(const fs::path& source, Logger& log,
                         const std::function<void()>& compiling, const std::stop_token& stop) {
  if (is_script(source)) return copy_script(source, log, stop);
  const Compiler compiler;
  const CacheEntry entry(source, compiler.identity());
  std::optional<SourceBuild> build = find_cached(entry);
  if (build) return *build;
  log.info("compiling " + source.string());
  compiling();
  const Descriptor lock = entry.lock(stop);
  while (!build && !stop.stop_requested()) {
    build = find_cached(entry);
    if (!build) build = compile(source, compiler, entry, log, stop);
  }
  return build.value_or(SourceBuild{});
}

}  // namespace ply
