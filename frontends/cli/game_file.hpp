#pragma once

// What the commands that read records have in common.

#include "cli/command.hpp"
#include "record/game_file.hpp"

namespace ply::cli {

/// `--game` and the flags of a game, and then `more`.
std::vector<Flag> record_flags(std::vector<Flag> more = {});

/// The game that the command line names, or else all that are loaded.
std::vector<const Game*> possible_games(const Invocation& call);

/// Chooses among those. `advice` tells how to name one, where it cannot.
GameRecogniser recogniser_for(const Invocation& call, std::string advice);

/// With the game and options that the command line gives.
GameFile open_games(const Invocation& call, const std::filesystem::path& path, Spelling spelling,
                    RecordReader::Notes notes = RecordReader::Notes::kept);

/// One line on standard error, for a fault that does not end the command.
void report_error(const std::exception& error);

}  // namespace ply::cli
