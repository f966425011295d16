#pragma once

#include <plyboard/base/logger.hpp>

#include "record/reader.hpp"
#include "record/recogniser.hpp"
#include "record/replay.hpp"

namespace ply {

/// Either `played` or `error` is set.
struct FileGame {
  Record record{};
  std::optional<Replay> played{};
  std::optional<LineError> error{};
  const Game* game = nullptr;  ///< that it was taken for, if any
};

/// Streams the games of a file, each checked against its rules. Logs what had to be repaired.
class GameFile {
 public:
  struct Settings {
    GameRecogniser::Settings recognition{};
    const Game* game = nullptr;  ///< if the user has named it
    /// The options and position that the user gave. It is asked once for each game that is met.
    std::function<GameSetup(const Game&)> set_up{};
    Spelling spelling = Spelling::proper;
    RecordReader::Notes notes = RecordReader::Notes::kept;
  };

  GameFile(LineReader lines, Settings settings, Logger& log);

  /// Throws InputError if the file ends without a game.
  std::optional<FileGame> next();
  /// In place of next(): only that game, counting from 1. Throws InputError if there are fewer.
  FileGame numbered(std::int64_t number);

 private:
  const GameSetup& setup_for(const Game& game);

  Settings settings_;
  Logger& log_;
  std::string name_;
  RecordReader reader_;
  GameRecogniser recogniser_;
  std::map<const Game*, GameSetup> setups_;
  bool has_games_ = false;
};

}  // namespace ply
