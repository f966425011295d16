#include "web/serve.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "web/http_server.hpp"
#include "web/routes.hpp"

namespace ply::web {

namespace {

std::vector<Opponent> checked_opponents(const std::vector<std::string>& flags,
                                        const GameList& games, QueryPool& queries) {
  std::vector<Opponent> opponents;
  for (const std::string& flag : flags) {
    try {
      Opponent opponent = Opponent::from_flag(flag);
      queries.ask(games.named(opponent.game), {"check player", {{"spec", opponent.spec}}});
      const auto is_namesake = [&](const Opponent& other) {
        return other.game == opponent.game && other.name == opponent.name;
      };
      if (std::ranges::any_of(opponents, is_namesake))
        throw InputError(fmt::format("another is called {}; add name=NAME", quote(opponent.name)));
      opponents.push_back(std::move(opponent));
    } catch (const std::runtime_error& error) {
      throw InputError("--opponent " + quote(flag), error.what());
    }
  }
  return opponents;
}

}  // namespace

void serve(
    const ServerSettings& settings, Logger& log, const std::stop_token& stop,
    const std::function<void(const std::string& url, const std::string& guest_url)>& listening) {
  // It goes last, as the boards may be sending to its listeners until they are closed.
  HttpServer server(settings.host, settings.port);
  SearchSlots searches(settings.searches);
  Lab lab(settings.folder / "lab", settings.plugin_flags, log);
  std::vector<Opponent> listed;
  const auto opponents = [&](std::string_view game) {
    std::vector<Opponent> found;
    std::ranges::copy_if(listed, std::back_inserter(found),
                         [game](const Opponent& one) { return one.game == game; });
    std::ranges::move(lab.networks(game), std::back_inserter(found));
    return found;
  };
  const Services services{log, searches, stop, opponents, settings.tablebases};
  GameList games(services);
  QueryPool queries(services);
  BoardStore boards(services, games, queries, settings.folder, settings.boards);
  const FileStore files(settings.folder / "files");
  const SourceWatcher sources(services, settings.plugins, settings.watches_folders, games, boards);
  listed = checked_opponents(settings.opponents, games, queries);
  for (const auto& [game, folders] : settings.tablebases) {
    try {
      for (const Json& warning : queries.ask(games.named(game), {"check tables"}))
        log.warn(warning.get<std::string>());
    } catch (const std::runtime_error& error) {
      throw InputError("--tablebases", error.what());
    }
  }
  if (settings.results && !BatchReader::has_begun(*settings.results))
    log.warn(fmt::format("no batch has begun in {} yet; the page shows it once it has",
                         quote(settings.results->string())));
  Routes routes({services, games, queries, boards, files, lab, sources, settings.results,
                 settings.write_standings, server.guest_url()});
  listening(fmt::format("http://127.0.0.1:{}/", server.port()), server.guest_url());
  server.run(routes, stop);
  boards.close_all();
}

}  // namespace ply::web
