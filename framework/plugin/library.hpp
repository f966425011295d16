#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>

#include <plyboard/game/game.hpp>
#include <plyboard/play/player.hpp>

namespace ply {

/// What one library provides; the other two are null.
struct Plugin {
  const Game* game = nullptr;
  const PlayerType* player = nullptr;
  const SearcherType* searcher = nullptr;
};

/// Loads a library for good: an exception that outlived its library would crash the host.
/// Throws std::runtime_error with the reason if it is no plugin that this host can use.
Plugin load_plugin(const std::filesystem::path& file);

/// Loads the files in a child process, and gives the reason for each that killed or hung it.
/// A truncated library raises SIGBUS inside the system's loader, where nothing can catch it.
std::map<std::filesystem::path, std::string> find_fatal_libraries(
    std::span<const std::filesystem::path> files);

}  // namespace ply
