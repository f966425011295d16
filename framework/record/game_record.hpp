#pragma once

// Between a Record, which is only text, and the game that it describes.

#include <span>

#include "base/line_reader.hpp"
#include "game/result.hpp"
#include "game/setup.hpp"
#include "record/movetext.hpp"

namespace ply {

inline constexpr std::string_view format_tag = "PlyboardFormat";
inline constexpr int format_version = 1;
inline constexpr std::string_view option_prefix = "Option_";

/// Calls `read`, and turns its InputError into one at that line of the record.
template <class Read>
decltype(auto) at_line(const Record& record, std::int64_t line, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw LineError(record.source, line, error.what());
  }
}

/// The tags for a game that starts at `start`, with "?" for all that is not known.
Record begin_record(const GameSetup& setup, const State& start);

/// Adds the tags that a record from elsewhere lacks, and puts the standard seven first.
void complete_tags(Record& record, const GameSetup& setup);

/// For the move to be played from `state`. `previous` has the number 0 before the first move.
MoveNumber next_number(const State& state, MoveNumber previous);

/// `move`, which is about to be played from `state`, as a record spells it.
std::string recorded_move(const State& state, Move move);

/// Adds `move`, which is about to be played from `state`.
RecordMove& append_move(Record& record, const State& state, Move move);

/// Sets the result, with the tags and the last comment that explain it.
void conclude(Record& record, const GameInfo& game, const GameResult& result);

/// Takes the comment that explains the result off the end of the game, if it has one.
std::optional<Note> take_reason(Record& record, const GameInfo& game);

/// Undoes conclude() on a game that is to go on.
void reopen(Record& record);

/// The same for a finished game whose moves are about to change.
void withdraw_result(Record& record, const GameInfo& game);

}  // namespace ply
