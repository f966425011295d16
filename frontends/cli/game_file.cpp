#include "cli/game_file.hpp"

#include <plyboard/base/text.hpp>

#include "base/content_lines.hpp"
#include "base/phrases.hpp"
#include "base/unicode.hpp"
#include "cli/game_arguments.hpp"

namespace ply::cli {

namespace {

bool start_fits(const Record& record, const Game& game) {
  Record start{.tags = record.tags};
  for (const std::string_view name : {"PlyCount", "Game"}) start.erase(name);
  if (!record.moves.empty()) start.moves = {{.text = record.moves.front().text}};
  try {
    Warnings ignored;
    replay(start, set_up(game), ignored, Spelling::as_written);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::vector<Flag> record_flags(std::vector<Flag> more) {
  more.insert(more.begin(),
              {{.name = "game", .help = "The game, where the records do not say"}, "GAME"});
  return game_flags(std::move(more));
}

std::string recorded_game(const Record& record, const Registry& registry) {
  std::vector<const Game*> games;
  for (const auto& [name, game] : registry.games()) games.push_back(game);
  const Game* named = game_of(record, games);
  const Tag* tag = record.find("Game");
  if (named != nullptr) {
    // Only the file's name says so where its usual tags are missing, and that may be a slip.
    const KeyValues& usual = named->info().records.fixed_tags;
    const bool is_sure = tag != nullptr
                             ? lower_case(tag->value) == named->info().name
                             : usual.empty() || record.find(usual.front().first) != nullptr;
    if (is_sure || start_fits(record, *named)) return named->info().name;
  }
  std::string fitting;
  for (const Game* game : games) {
    const bool preferred = fitting.empty() || game->info().name == PLYBOARD_DEFAULT_GAME;
    if (preferred && game->info().records.standard && start_fits(record, *game))
      fitting = game->info().name;
  }
  if (!fitting.empty()) return fitting;
  if (tag != nullptr && is_prose(tag->value)) {
    std::vector<std::string> known;
    for (const auto& [name, game] : registry.games()) known.push_back(name);
    throw LineError(record.source, tag->line, unknown_name("game", tag->value, known));
  }
  return named != nullptr ? named->info().name : PLYBOARD_DEFAULT_GAME;
}

GameFile::GameFile(const Invocation& call, const std::filesystem::path& path, Spelling spelling)
    : call_(call),
      name_(printable(path.string())),
      reader_(LineReader(path), spelling == Spelling::proper ? RecordReader::Notes::kept
                                                             : RecordReader::Notes::dropped),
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
    game.played = replay(game.record, setup_for(game.record), warnings, spelling_);
    for (const std::string& warning : warnings) call_.log.warn(warning);
  } catch (const LineError& error) {
    game.error = error;
  }
  return game;
}

const GameSetup& GameFile::setup_for(const Record& record) {
  const std::string name = call_.options.has("game") ? "" : recorded_game(record, call_.registry);
  const auto known = setups_.find(name);
  return known != setups_.end() ? known->second
                                : setups_.emplace(name, game_from(call_, name)).first->second;
}

void report_error(const std::exception& error) {
  terminal::Output(stderr).print("plyboard: error: " + printable(error.what()) + '\n');
}

}  // namespace ply::cli
