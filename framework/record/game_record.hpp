#pragma once

// Between a Record, which is only text, and the game that it describes.

#include <span>

#include "game/result.hpp"
#include "game/setup.hpp"
#include "record/movetext.hpp"

namespace ply {

inline constexpr std::string_view format_tag = "PlyboardFormat";
inline constexpr int format_version = 1;
inline constexpr std::string_view option_prefix = "Option_";

/// The tags for a game that starts at `start`, with "?" for all that is not known.
Record begin_record(const GameSetup& setup, const State& start);

/// Adds the tags that a record from elsewhere lacks, and puts the standard seven first.
void complete_tags(Record& record, const GameSetup& setup);

/// For the move to be played from `state`. `previous` has the number 0 before the first move.
MoveNumber next_number(const State& state, MoveNumber previous);

/// Adds `move`, which is about to be played from `state`.
RecordMove& append_move(Record& record, const State& state, Move move);

/// Sets the result, with the tags and the last comment that explain it.
void conclude(Record& record, const GameInfo& game, const GameResult& result);

/// Undoes conclude() on a game that is to go on.
void reopen(Record& record);

/// The game that the tags name, or else the one that the file's extension stands for.
/// Null if there is nothing to go by. Throws LineError for a game that is not loaded.
const Game* game_of(const Record& record, std::span<const Game* const> games);

}  // namespace ply
