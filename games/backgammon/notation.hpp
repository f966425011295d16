#pragma once

// Plays in the mover's numbering, and the words for the other moves.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "move.hpp"

namespace backgammon {

std::string point_name(int point);
/// A step for each die: `13/8,8/5`, `bar/22`, `6/off`, `pass`.
std::string play_token(Move play);
/// As people write it: `13/5`, `6/2*`, `8/4(2)`, `24/18*/13`.
std::string write_play(const Board& board, Move play);

/// `double`, `take`, `next-game`, `white-resigns-gammon` and the like.
std::string write_unusual(Move move);
/// Also takes `pass` for a drop, and `doubles`, `takes` and `drops`.
std::optional<Move> read_unusual(std::string_view text);

std::string side_name(Side side);

/// The steps that a text names, legal or not; one of them may span several dice, as `24/13` does.
/// Also takes `*` for a hit, `8/5(2)`, `24/18/13`, commas, and 25 and 0 for the bar and off.
std::optional<std::vector<Step>> read_steps(std::string_view text);

}  // namespace backgammon
