#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <plyboard/game/game.hpp>
#include <plyboard/play/player.hpp>

namespace ply {

/// A game, a player or a searcher; the other two are null.
struct Plugin {
  const Game* game = nullptr;
  const PlayerType* player = nullptr;
  const SearcherType* searcher = nullptr;

  /// "game", "player" or "searcher".
  std::string kind() const;
  const std::string& name() const;
};

/// Loads a library for good: an exception that outlived its library would crash the host. It has
/// one plugin, or if it is a script, any number. Throws std::runtime_error with the reason if it
/// has none that this host can use.
std::vector<Plugin> load_plugins(const std::filesystem::path& file);

bool is_plugin_name(std::string_view name);

}  // namespace ply
