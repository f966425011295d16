#pragma once

#include <stop_token>

#include "plugin/search_path.hpp"
#include "web/batch_reader.hpp"
#include "web/opponent.hpp"

namespace ply::web {

struct ServerSettings {
  PluginPaths plugins{};
  std::vector<std::string> plugin_flags{};  ///< the same, as `--plugins` named them
  bool watches_folders = false;             ///< for plugins that are added
  std::string host{};
  int port = 0;
  std::filesystem::path folder{};                   ///< for the saved games
  int boards = 1;                                   ///< that may be open at once
  int searches = 1;                                 ///< that may run at once
  std::vector<std::string> opponents{};             ///< each as `GAME=PLAYER`
  std::map<std::string, std::string> tablebases{};  ///< by game
  std::optional<std::filesystem::path> results{};   ///< of a batch to show
  StandingsWriter write_standings{};
};

/// Calls `listening` with the owner's URL and the guests', and serves until it is stopped. Throws
/// InputError.
void serve(
    const ServerSettings& settings, Logger& log, const std::stop_token& stop,
    const std::function<void(const std::string& url, const std::string& guest_url)>& listening);

}  // namespace ply::web
