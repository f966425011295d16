#include "web/game_list.hpp"

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/phrases.hpp"
#include "web/plugin_process.hpp"

namespace ply::web {

namespace {

void describe(ServedGame& game, PluginProcess& process) {
  process.send(Query{.name = "description", .game = game.name});
  const Json answer = std::get<Answer>(process.next(game.name, {})).content;
  game.description = answer.at("game");
  game.record_extension = answer.at("extension");
  game.player_tags = {answer.at("player_tags").at(0), answer.at("player_tags").at(1)};
}

}  // namespace

void GameList::load(const std::vector<TriedLibrary>& libraries) {
  std::vector<std::filesystem::path> all_files;
  std::vector<std::filesystem::path> players_and_searchers;
  for (const TriedLibrary& library : libraries) {
    all_files.push_back(library.file);
    if (library.kind != "game") players_and_searchers.push_back(library.file);
  }
  std::map<std::string, GameVersion, std::less<>> games;
  std::optional<PluginProcess> process;
  for (const TriedLibrary& library : libraries) {
    if (library.kind != "game") continue;
    ServedGame game{library.name, players_and_searchers};
    game.libraries.push_back(library.file);
    if (const GameVersion known = find(game.name); known && known->libraries == game.libraries) {
      games[game.name] = known;
      continue;
    }
    try {
      describe(game, process ? *process : process.emplace(services_, all_files));
      games[library.name] = std::make_shared<ServedGame>(std::move(game));
    } catch (const Refusal& refusal) {
      if (services_.stopping.stop_requested()) return;
      services_.log.warn(
          fmt::format("skipped the plugin {}: {}", library.file.string(), refusal.what()));
      process.reset();
    }
  }
  const std::lock_guard lock(mutex_);
  games_ = std::move(games);
}

GameVersion GameList::named(std::string_view name) const {
  if (GameVersion game = find(lower_case(trim(name)))) return game;
  std::vector<std::string> names;
  for (const GameVersion& game : all()) names.push_back(game->name);
  throw InputError(unknown_name("game", name, names));
}

GameVersion GameList::find(std::string_view name) const {
  const std::lock_guard lock(mutex_);
  const auto found = games_.find(name);
  return found != games_.end() ? found->second : nullptr;
}

std::vector<GameVersion> GameList::all() const {
  const std::lock_guard lock(mutex_);
  std::vector<GameVersion> games;
  games.reserve(games_.size());
  for (const auto& [name, game] : games_) games.push_back(game);
  return games;
}

}  // namespace ply::web
