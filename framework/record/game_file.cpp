#include "record/game_file.hpp"

#include <fmt/format.h>

#include "base/phrases.hpp"
#include "base/unicode.hpp"

namespace ply {

GameFile::GameFile(LineReader lines, Settings settings, Logger& log)
    : settings_(std::move(settings)),
      log_(log),
      name_(printable(lines.name())),
      reader_(std::move(lines), settings_.recognition.games, settings_.notes),
      recogniser_(settings_.recognition) {
  if (settings_.game != nullptr) setup_for(*settings_.game);
}

std::optional<FileGame> GameFile::next() {
  std::optional<Record> record = reader_.next();
  if (!record && !has_games_) throw InputError(name_, "there is no game in this file");
  if (!record) return std::nullopt;
  has_games_ = true;
  FileGame game{std::move(*record)};
  try {
    Warnings warnings;
    const GameSetup& setup =
        setup_for(settings_.game != nullptr ? *settings_.game : recogniser_.recognise(game.record));
    game.game = setup.game;
    game.played = replay(game.record, setup, warnings, settings_.spelling);
    for (const std::string& warning : warnings) log_.warn(warning);
  } catch (const LineError& error) {
    for (const std::string& doubt : game.record.doubts) log_.warn(doubt);  // it may be the cause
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

const GameSetup& GameFile::setup_for(const Game& game) {
  const auto known = setups_.find(&game);
  return known != setups_.end() ? known->second
                                : setups_.emplace(&game, settings_.set_up(game)).first->second;
}

}  // namespace ply
