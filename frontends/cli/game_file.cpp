#include "cli/game_file.hpp"

#include "base/phrases.hpp"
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
  const auto as_given = [&call](const Game& game) {
    Setting config{.children = {Setting::scalar("game", game.info().name)}};
    apply_game_arguments(config, call);
    SilentLog log;
    return read_game(config, call.registry, log);
  };
  return GameRecogniser({possible_games(call), PLYBOARD_DEFAULT_GAME, std::move(advice), as_given});
}

GameFile::GameFile(const Invocation& call, const std::filesystem::path& path, Spelling spelling,
                   RecordReader::Notes notes)
    : call_(call),
      name_(printable(path.string())),
      reader_(LineReader(path), possible_games(call), notes),
      recogniser_(recogniser_for(call, "choose one with --game")),
      spelling_(spelling) {
  if (call.options.has("game")) setup_for({});
}

std::optional<FileGame> GameFile::next() {
  std::optional<Record> record = reader_.next();
  if (!record && !has_games_) throw InputError(name_, "there is no game in this file");
  if (!record) return std::nullopt;
  has_games_ = true;
  FileGame game{std::move(*record)};
  try {
    Warnings warnings;
    const GameSetup& setup = setup_for(game.record);
    game.game = setup.game;
    game.played = replay(game.record, setup, warnings, spelling_);
    for (const std::string& warning : warnings) call_.log.warn(warning);
  } catch (const LineError& error) {
    game.error = error;
  }
  return game;
}

FileGame GameFile::numbered(std::int64_t number) {
  std::int64_t skipped = 0;
  while (skipped + 1 < number && reader_.next()) has_games_ = true, ++skipped;
  if (std::optional<FileGame> game = next()) return std::move(*game);
  throw InputError(
      name_, fmt::format("it has {}, so none is number {}", counted(skipped, "game"), number));
}

const GameSetup& GameFile::setup_for(const Record& record) {
  const std::string name =
      call_.options.has("game") ? "" : recogniser_.recognise(record).info().name;
  const auto known = setups_.find(name);
  return known != setups_.end() ? known->second
                                : setups_.emplace(name, game_from(call_, name)).first->second;
}

void report_error(const std::exception& error) {
  terminal::Output(stderr).print("plyboard: error: " + printable(error.what()) + '\n');
}

}  // namespace ply::cli
