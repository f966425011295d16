#pragma once

#include <thread>

#include "plugin/source_cache.hpp"
#include "web/board_store.hpp"

namespace ply::web {

/// Keeps the server's games up to date with the source files that `--plugins` names. A file that
/// does not compile leaves its last good version in play. It can watch for new libraries too.
class SourceWatcher {
 public:
  /// Compiles each source and loads all the games. Throws InputError, but not for a compile error.
  SourceWatcher(const Services& services, PluginPaths paths, bool watches_folders, GameList& games,
                BoardStore& boards);

  /// As `GET sources` has it. Safe to call from any thread.
  Json as_json() const;

 private:
  struct Source {
    std::filesystem::path file{};
    SourceBuild last_build{};
    std::filesystem::path library{};  ///< of the last build that worked
    bool compiling = false;
    bool prepared = false;  ///< for its next build
  };

  void watch(const std::stop_token& stop);
  void prepare(Source& source, const std::stop_token& stop) const;
  void rebuild(Source& source, const std::stop_token& stop);
  SourceBuild build(Source& source, const std::stop_token& stop);
  void take_up_new_libraries();
  void load_games() const;

  const Services& services_;
  PluginPaths paths_;
  bool watches_folders_;
  std::vector<std::filesystem::path> libraries_;  // in the folders, when the games were last loaded
  GameList& games_;
  BoardStore& boards_;
  mutable std::mutex mutex_;  // for what as_json() reads; only one thread writes
  std::vector<Source> sources_;
  std::uint64_t reloads_ = 0;
  std::jthread watcher_;
};

}  // namespace ply::web
