#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include <plyboard/play/player.hpp>

#include "base/descriptor.hpp"
#include "plugin/library.hpp"
#include "plugin/search_path.hpp"

namespace ply {

/// The games, players and searchers that this process can use.
class Registry final : public Searchers {
 public:
  template <class T>
  using ByName = std::map<std::string, const T*, std::less<>>;

  /// Loads each library into this process, so try those from a user with usable_libraries() first.
  /// One that is refused is logged and skipped. Of namesakes the first is kept, and `loaded` come
  /// first.
  Registry(const std::vector<std::filesystem::path>& libraries, Logger& log,
           std::span<const Plugin> loaded = {});

  // Each throws InputError for an unknown name. Case does not matter.
  const Game& game(std::string_view name) const;
  const PlayerType& player(std::string_view name) const;
  const SearcherType& searcher(std::string_view name) const;

  /// The library that a Game, PlayerType or SearcherType came from, and the build of it for newer
  /// processors if there is one, whichever was loaded. Empty for one that is built in.
  std::vector<std::filesystem::path> files_of(const void* plugin) const;
  /// What a helper process must load to play `game`: its library, and those of all players and
  /// searchers. They stay as they were at the first call, even if their files are replaced.
  std::vector<std::filesystem::path> libraries_for(const Game& game) const;

  const ByName<Game>& games() const { return games_; }
  const ByName<PlayerType>& players() const { return players_; }
  const ByName<SearcherType>& searchers() const { return searchers_; }

  std::unique_ptr<Searcher> create(std::string_view name, const Game& game,
                                   const KeyValues& options) const override;

 private:
  void add(const Plugin& plugin, const std::filesystem::path& file);
  std::filesystem::path unchanged_copy_of(const std::filesystem::path& file) const;

  mutable std::mutex mutex_;
  mutable std::map<std::filesystem::path, Descriptor> held_open_;
  std::map<const void*, std::filesystem::path> files_;
  ByName<Game> games_;
  ByName<PlayerType> players_;
  ByName<SearcherType> searchers_;
};

}  // namespace ply
