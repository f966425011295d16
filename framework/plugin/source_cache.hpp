#pragma once

// A plugin that is one source file is compiled when it is first needed, and kept in the user's
// cache folder under the contents of all that went into it. A script's library is a copy of it, so
// that every process of a run has the same rules however the file is edited meanwhile.

#include <filesystem>
#include <functional>
#include <map>
#include <stop_token>

#include <plyboard/base/logger.hpp>

namespace ply {

struct SourceBuild {
  std::filesystem::path library{};  ///< empty if the build failed or was stopped
  std::string errors{};  ///< the compiler's output, a traceback, or why the result is no plugin
  /// The files that it was made from, each with its stamp at the time.
  std::map<std::filesystem::path, std::string> inputs{};

  /// Whether another build could now come out differently.
  bool is_stale() const;
};

/// Any number of processes may do this at once: one compiles, and the others wait for it. It calls
/// `compiling` before it does either. Throws InputError if there is no compiler, SDK or cache.
SourceBuild build_source(const std::filesystem::path& source, Logger& log,
                         const std::function<void()>& compiling, const std::stop_token& stop = {});

/// The file that a script's library is a copy of.
std::filesystem::path source_of_script(const std::filesystem::path& library);

/// Spends a few seconds now so that later builds of this source are quicker, unless `keep_going`
/// says no first. Throws as build_source() does.
void prepare_next_build(const std::filesystem::path& source,
                        const std::function<bool()>& keep_going);

}  // namespace ply
