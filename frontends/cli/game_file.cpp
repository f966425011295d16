#include "cli/game_file.hpp"

#include "base/unicode.hpp"
#include "cli/game_arguments.hpp"
#include "config/config.hpp"

namespace ply::cli {

namespace {

/// For games that are only tried.
class SilentLog final : public Logger {
 public:
  bool enabled(LogLevel /*level*/) const override { return false; }
  void write(LogLevel /*level*/, std::string_view /*message*/) override {}
};

GameRecogniser::Settings recognition_for(const Invocation& call, std::string advice) {
  const auto as_given = [&call](const Game& game) {
    Setting config{.children = {Setting::scalar("game", game.info().name)}};
    apply_game_arguments(config, call);
    SilentLog log;
    return read_game(config, call.registry, log);
  };
  return {possible_games(call), PLYBOARD_DEFAULT_GAME, std::move(advice), as_given};
}

}  // namespace

std::vector<Flag> record_flags(std::vector<Flag> more) {
  more.insert(more.begin(),
              {{.name = "game", .help = "The game, where the records do not say"}, "GAME"});
  return game_flags(std::move(more));
}

std::vector<const Game*> possible_games(const Invocation& call) {
  if (call.options.has("game")) return {&call.registry.game(call.options.text("game"))};
  std::vector<const Game*> games;
  for (const auto& [name, game] : call.registry.games()) games.push_back(game);
  return games;
}

GameRecogniser recogniser_for(const Invocation& call, std::string advice) {
  return GameRecogniser(recognition_for(call, std::move(advice)));
}

GameFile open_games(const Invocation& call, const std::filesystem::path& path, Spelling spelling,
                    RecordReader::Notes notes) {
  return {LineReader(path),
          {.recognition = recognition_for(call, "choose one with --game"),
           .game = call.options.has("game") ? possible_games(call).front() : nullptr,
           .set_up = [&call](const Game& game) { return game_from(call, game.info().name); },
           .spelling = spelling,
           .notes = notes},
          call.log};
}

void report_error(const std::exception& error) {
  terminal::Output(stderr).print("plyboard: error: " + printable(error.what()) + '\n');
}

}  // namespace ply::cli
