#pragma once

// What a trainer reads from the record of a game.

#include <filesystem>

#include <plyboard/search/score.hpp>

#include "game/setup.hpp"
#include "record/record.hpp"

namespace ply {

/// Throws InputError unless the file starts with a game of this kind.
void check_first_record(const std::filesystem::path& file, const GameSetup& game);

/// False for a game that is unfinished, or was lost by a fault.
bool was_played_out(const Record& record);

int first_sides_points(const Record& record);

/// From a comment such as `+0.35/12 0.104s`, in hundredths. A forced end is Score::decisive.
std::optional<int> recorded_score(const RecordMove& move);

/// Whole games are held out, as the positions of one game, and of a pair, are much alike.
constexpr bool is_held_out(std::int64_t game_number, int one_in) {
  return game_number / 2 % one_in == 1;
}

}  // namespace ply
