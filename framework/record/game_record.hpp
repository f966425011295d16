#pragma once

// Between a Record, which is only text, and the game that it describes.

#include <span>

#include "game/result.hpp"
#include "game/setup.hpp"
#include "record/record.hpp"

namespace ply {

/// The tags for a game that starts at `start`, with "?" for all that is not known.
Record begin_record(const GameSetup& setup, const State& start);

/// Adds `move`, which is about to be played from `state`.
RecordMove& append_move(Record& record, const State& state, Move move);

/// Sets the result, with the tags and the last comment that explain it.
void conclude(Record& record, const GameInfo& game, const GameResult& result);

/// Undoes conclude() on a game that is to go on.
void reopen(Record& record);

/// The game that the tags name, or else the one that the file's extension stands for.
/// Null if there is nothing to go by. Throws InputError for a game that is not loaded.
const Game* game_of(const Record& record, std::span<const Game* const> games);

/// A record played through.
struct Replay {
  GameSetup setup;
  std::unique_ptr<State> state;  ///< after the last move
};

/// Checks `record` against the rules, and rewrites its moves in their proper notation. The options
/// and position of `base` hold where the tags are silent. Throws InputError with file and line.
Replay replay(Record& record, const GameSetup& base, Warnings& warnings);

}  // namespace ply
