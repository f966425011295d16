#include "web/serve.hpp"

#include <algorithm>
#include <cstdlib>

#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"
#include "cli/interrupts.hpp"
#include "cli/json.hpp"
#include "cli/standings_output.hpp"
#include "search/searcher_options.hpp"
#include "tables/table_folders.hpp"

namespace ply::cli {

namespace {

std::filesystem::path state_folder(const Options& options) {
  if (options.has("state")) return options.text("state");
  for (const auto& [variable, below] :
       {std::pair("XDG_STATE_HOME", ""), std::pair("HOME", ".local/state")}) {
    const char* base = std::getenv(variable);
    if (base != nullptr && base[0] == '/')
      return std::filesystem::path(base) / below / "plyboard" / "boards";
  }
  throw InputError("HOME is not set; name a folder for the saved games with --state");
}

// Tables that were made here name their game. Any others are taken for the default game's.
std::map<std::string, std::string> tablebases_by_game(const Options& options) {
  std::map<std::string, std::string> by_game;
  for (const std::string& flag : options.list("tablebases")) {
    for (const std::string_view folder : split(flag, ':')) {
      const std::vector<std::filesystem::path> files = table_files_in(folder);
      std::string& folders =
          by_game[files.empty() ? PLYBOARD_DEFAULT_GAME : TableFile(files.front()).header().game];
      folders += (folders.empty() ? "" : ":") + std::string(folder);
    }
  }
  return by_game;
}

ExitStatus run_serve(const Invocation& call) {
  web::ServerSettings settings{.plugins = plugin_paths(call.options.list("plugins"), call.log),
                               .watches_folders = call.options.flag("watch"),
                               .host = call.options.text("host"),
                               .port = static_cast<int>(call.options.integer("port")),
                               .folder = state_folder(call.options),
                               .boards = static_cast<int>(call.options.integer("boards")),
                               .searches = static_cast<int>(call.options.integer("threads")),
                               .opponents = call.options.list("opponent"),
                               .tablebases = tablebases_by_game(call.options),
                               .write_standings = [](const Store& store) {
                                 return standings_json({store.standings(), store.repeated_games()});
                               }};
  for (const std::string& plugin : call.options.list("plugins"))
    settings.plugin_flags.push_back(std::filesystem::absolute(plugin));
  if (call.options.has("results")) settings.results = call.options.text("results");

  const StopOnInterrupt stop;
  web::serve(
      settings, call.log, stop.token(), [&](const std::string& url, const std::string& guest_url) {
        call.out.print((call.json() ? json_text({{"url", url}, {"guest_url", guest_url}}) : url) +
                       '\n');
        terminal::Output(stderr).print(
            "Open that in a browser. Ctrl-C stops the server; games are kept in " +
            printable(settings.folder.string()) + '\n');
        if (guest_url != url)
          terminal::Output(stderr).print("Invitations will lead guests to " + guest_url + '\n');
      });
  return done;
}

}  // namespace

Command serve_command() {
  const unsigned usual_threads = std::clamp(std::thread::hardware_concurrency(), 4U, 256U);
  return {.name = "serve",
          .help = "Play and analyse in a browser",
          .flags = {{{.name = "port",
                      .kind = OptionKind::integer,
                      .help = "The port; 0 picks a free one",
                      .fallback = "8064",
                      .max = 65535},
                     "N"},
                    {{.name = "host",
                      .help = "Also listen here, for invited guests; 0.0.0.0 is every address",
                      .fallback = "127.0.0.1"},
                     "ADDRESS"},
                    {{.name = "opponent",
                      .kind = OptionKind::list,
                      .help = "Offer this player too, such as an engine; may be repeated"},
                     "GAME=PLAYER"},
                    {{.name = "tablebases",
                      .kind = OptionKind::list,
                      .help = "Analyse with these endgame tables; may be repeated"},
                     "DIR"},
                    {{.name = "results",
                      .kind = OptionKind::path,
                      .help = "Also show this batch's standings and games"},
                     "DIR"},
                    {{.name = "state",
                      .kind = OptionKind::path,
                      .help = "Keep the games here, and not in ~/.local/state/plyboard/boards"},
                     "DIR"},
                    {{.name = "watch",
                      .kind = OptionKind::flag,
                      .help = "Also take up plugins that are added to their folders meanwhile",
                      .fallback = "false"}},
                    {{.name = "boards",
                      .kind = OptionKind::integer,
                      .help = "The most games that are open at once",
                      .fallback = "32",
                      .min = 1,
                      .max = 256},
                     "N"},
                    {with_fallback(threads_option("The most searches that run at once"),
                                   std::to_string(usual_threads)),
                     "N"}},
          .examples =
              "  plyboard serve\n  plyboard serve --plugins mygame.cpp\n  plyboard serve --port 0 "
              "--results results\n  plyboard serve --host 0.0.0.0\n  plyboard serve "
              "--opponent " PLYBOARD_DEFAULT_GAME "=engine:command=stockfish",
          .run = run_serve,
          .loads_plugins = false};
}

}  // namespace ply::cli
