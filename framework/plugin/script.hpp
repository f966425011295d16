#pragma once

// Plugins that are Python files. The launcher links no Python: when it is given one, it starts
// again inside an interpreter, whose package `plyboard` holds the same launcher and a loader.

#include "plugin/library.hpp"

namespace ply {

bool is_script(const std::filesystem::path& file);

/// Runs a file, and returns the plugins that it defines. Throws std::runtime_error, whose text may
/// be a traceback.
using ScriptLoader = std::vector<Plugin> (*)(const std::filesystem::path& file);

/// Null unless this process is Python. Set it before any thread loads a plugin.
ScriptLoader& script_loader();

/// Replaces this process with one that has a loader and these arguments. Throws InputError.
[[noreturn]] void restart_in_python(const std::vector<std::string>& arguments);

}  // namespace ply
