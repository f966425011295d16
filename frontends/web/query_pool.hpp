#pragma once

#include <functional>

#include "web/game_list.hpp"
#include "web/plugin_process.hpp"

namespace ply::web {

/// Has queries answered, each in a helper process that does nothing else meanwhile. A few idle
/// helpers are kept for the next. Safe to use from any thread.
class QueryPool {
 public:
  explicit QueryPool(const Services& services) : services_(services) {}

  /// Throws Refusal if the query is bad, its plugin fails, or it is stopped.
  Json ask(const GameVersion& game, Query query, const std::stop_token& stop = {},
           const std::function<void(Json)>& on_partial = {});

 private:
  using Entry = std::pair<GameVersion, std::unique_ptr<PluginProcess>>;

  std::unique_ptr<PluginProcess> take(const GameVersion& game, bool leaves_one);
  void keep(Entry idle);

  const Services& services_;
  std::mutex mutex_;
  std::list<Entry> idle_;  // the latest first
};

}  // namespace ply::web
