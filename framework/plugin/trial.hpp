#pragma once

// A truncated library raises SIGBUS inside the system's loader, where nothing can catch it. So each
// library is first loaded in a helper process.

#include "plugin/search_path.hpp"
#include "process/helper.hpp"

namespace ply {

/// What loading a library came to.
struct TriedLibrary {
  std::filesystem::path file{};
  std::string kind{};  ///< as Plugin::kind() has it
  std::string name{};
  bool gives_way = false;  ///< to a later one of the same name
  std::string error{};     ///< why it cannot be used; empty if it can

  void serialize(auto& archive) { archive(file, kind, name, gives_way, error); }
};

/// One for each plugin and for each file that fails, in order. No code of theirs runs in this
/// process.
std::vector<TriedLibrary> try_libraries(std::span<const std::filesystem::path> files, Logger& log);

/// The libraries to load. One in a folder that is broken, or whose name is taken, is logged and
/// left out. One that was named by itself takes the place of any namesake from a folder, and is an
/// InputError if it is broken.
std::vector<TriedLibrary> usable_libraries(const PluginPaths& paths, Logger& log);

extern const HelperRole trial_role;

}  // namespace ply
