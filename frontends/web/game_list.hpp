#pragma once

#include <map>

#include <plyboard/game/game.hpp>

#include "plugin/trial.hpp"
#include "web/services.hpp"
#include "web/wire.hpp"

namespace ply::web {

/// All that the server knows of a game, whose plugin it never loads.
struct ServedGame {
  std::string name{};
  std::vector<std::filesystem::path> libraries{};  ///< that a helper loads to play it
  Json description{};                              ///< as `GET games` has it
  std::string record_extension{};
  PerSide<std::string> player_tags{};
};

/// A game whose plugin has been built again is another of these, with the same name.
using GameVersion = std::shared_ptr<const ServedGame>;

/// The games on offer. Safe to use from any thread.
class GameList {
 public:
  explicit GameList(const Services& services) : services_(services) {}

  /// Offers the games among these in place of the earlier ones. One whose libraries are the same
  /// keeps its version. For one thread at a time.
  void load(const std::vector<TriedLibrary>& libraries);

  /// Case does not matter. Throws InputError for an unknown name.
  GameVersion named(std::string_view name) const;
  /// Null unless a game has exactly that name.
  GameVersion find(std::string_view name) const;
  std::vector<GameVersion> all() const;

 private:
  const Services& services_;
  mutable std::mutex mutex_;
  std::map<std::string, GameVersion, std::less<>> games_;
};

}  // namespace ply::web
