#include "plugin/registry.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/phrases.hpp"
#include "search/alpha_beta_searcher.hpp"
#include "search/default_searcher.hpp"

namespace ply {

namespace {

namespace fs = std::filesystem;

template <class T>
const T& find_named(const Registry::ByName<T>& known, std::string_view kind,
                    std::string_view name) {
  if (const auto found = known.find(lower_case(trim(name))); found != known.end())
    return *found->second;
  if (name.ends_with(".cpp") || name.ends_with(".so") || name.ends_with(".py")) {
    throw InputError(fmt::format("{} is a file; give it with --plugins, and the {} by its name",
                                 quote(name), kind));
  }
  std::vector<std::string> names;
  for (const auto& [other, item] : known) names.push_back(other);
  throw InputError(unknown_name(kind, name, names));
}

}  // namespace

Registry::Registry(const std::vector<fs::path>& libraries, Logger& log,
                   std::span<const Plugin> loaded) {
  searchers_[alpha_beta_type().name] = &alpha_beta_type();
  for (const Plugin& plugin : loaded) add(plugin, {});
  for (const fs::path& file : libraries) {
    try {
      for (const Plugin& plugin : load_plugins(file)) add(plugin, file);
      log.debug("loaded " + file.string());
    } catch (const std::exception& error) {
      log.warn(fmt::format("skipped the plugin {}: {}", file.string(), error.what()));
    }
  }
}

void Registry::add(const Plugin& plugin, const fs::path& file) {
  if (plugin.game != nullptr) games_.emplace(plugin.name(), plugin.game);
  if (plugin.player != nullptr) players_.emplace(plugin.name(), plugin.player);
  if (plugin.searcher != nullptr) searchers_.emplace(plugin.name(), plugin.searcher);
  for (const void* provided :
       std::initializer_list<const void*>{plugin.game, plugin.player, plugin.searcher}) {
    if (provided != nullptr && !file.empty()) files_[provided] = file;
  }
}

std::vector<fs::path> Registry::files_of(const void* plugin) const {
  const auto found = files_.find(plugin);
  return found == files_.end() ? std::vector<fs::path>{} : builds_of(found->second);
}

std::vector<fs::path> Registry::libraries_for(const Game& game) const {
  std::vector<const void*> needed{&game};
  for (const auto& [name, player] : players_) needed.push_back(player);
  for (const auto& [name, searcher] : searchers_) needed.push_back(searcher);
  std::vector<fs::path> libraries;
  for (const void* plugin : needed) {
    if (files_.contains(plugin)) libraries.push_back(unchanged_copy_of(files_.at(plugin)));
  }
  return libraries;
}

// A long run must survive a rebuild or an upgrade. A file that is held open can still be reached
// through /proc after it has been replaced.
fs::path Registry::unchanged_copy_of(const fs::path& file) const {
  const std::lock_guard lock(mutex_);
  Descriptor& held = held_open_[file];
  if (!held) held = Descriptor(::open(file.c_str(), O_RDONLY | O_CLOEXEC));
  const fs::path link = fmt::format("/proc/{}/fd/{}", ::getpid(), held.get());
  std::error_code error;
  return !fs::exists(link, error) || fs::equivalent(file, link, error) ? file : link;
}

const Game& Registry::game(std::string_view name) const { return find_named(games_, "game", name); }

const PlayerType& Registry::player(std::string_view name) const {
  return find_named(players_, "player", name);
}

const SearcherType& Registry::searcher(std::string_view name) const {
  return find_named(searchers_, "searcher", name);
}

std::unique_ptr<Searcher> Registry::create(std::string_view name, const Game& game,
                                           const KeyValues& options) const {
  if (!name.empty()) return make_searcher(searcher(name), game, options);
  const auto mcts = searchers_.find("mcts");
  return make_default_searcher(game, options, mcts == searchers_.end() ? nullptr : mcts->second);
}

}  // namespace ply
