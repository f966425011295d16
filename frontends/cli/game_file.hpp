#pragma once

// What the commands that read records have in common.

#include "cli/command.hpp"
#include "record/reader.hpp"
#include "record/recogniser.hpp"
#include "record/replay.hpp"

namespace ply::cli {

/// `--game` and the flags of a game, and then `more`.
std::vector<Flag> record_flags(std::vector<Flag> more = {});

/// The game that the command line names, or else all that are loaded.
std::vector<const Game*> possible_games(const Invocation& call);

/// Chooses among those. `advice` tells how to name one, where it cannot.
GameRecogniser recogniser_for(const Invocation& call, std::string advice);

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
  /// Games whose spelling is left as written are only being checked, and lose their notes.
  GameFile(const Invocation& call, const std::filesystem::path& path, Spelling spelling)
      : GameFile(call, path, spelling,
                 spelling == Spelling::proper ? RecordReader::Notes::kept
                                              : RecordReader::Notes::dropped) {}
  GameFile(const Invocation& call, const std::filesystem::path& path, Spelling spelling,
           RecordReader::Notes notes);

  /// Throws InputError if the file ends without a game.
  std::optional<FileGame> next();
  /// In place of next(): only that game, counting from 1. Throws InputError if there are fewer.
  FileGame numbered(std::int64_t number);

 private:
  const GameSetup& setup_for(const Record& record);

  const Invocation& call_;
  std::string name_;
  RecordReader reader_;
  GameRecogniser recogniser_;
  Spelling spelling_;
  std::map<std::string, GameSetup> setups_;
  bool has_games_ = false;
};

/// One line on standard error, for a fault that does not end the command.
void report_error(const std::exception& error);

}  // namespace ply::cli
