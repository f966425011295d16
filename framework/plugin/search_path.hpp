#pragma once

// Where plugins are found.

#include <filesystem>
#include <string>
#include <vector>

#include <plyboard/base/logger.hpp>

#include "base/own_program.hpp"

namespace ply {

struct PluginPaths {
  std::vector<std::filesystem::path> folders{};
  std::vector<std::filesystem::path> libraries{};  ///< that were named one by one
  /// Likewise, in C++ or Python. build_source() makes libraries of them.
  std::vector<std::filesystem::path> sources{};
};

/// The install's folder, those in PLYBOARD_PLUGIN_PATH, and what `--plugins` names. Throws
/// InputError if one of the last is missing or of no known kind.
PluginPaths plugin_paths(const std::vector<std::string>& named, Logger& log);

/// Whether this processor has the instructions of x86-64-v3, and they are wanted.
bool can_run_tuned_builds();

/// Each `*.so` once, in the build that suits this processor best.
std::vector<std::filesystem::path> libraries_in(const std::vector<std::filesystem::path>& folders);

/// A library, and then the build of it for newer processors if there is one. Takes either.
std::vector<std::filesystem::path> builds_of(const std::filesystem::path& library);

/// Whether a library lies in the install's own folder.
bool is_shipped(const std::filesystem::path& library);

}  // namespace ply
