#pragma once

// A review as a record keeps it: each move that was a choice has a command such as
// `[%review -0.80 +0.35 mistake g1f3]`, with the mover's score, the best score, the judgement and
// the tokens of the best line.

#include "play/review.hpp"

namespace ply {

/// The arguments of that command. `before` is the position that the move was played from.
std::string write_reviewed(const ReviewedMove& reviewed, const State& before);
/// None for a text that does not fit the position.
std::optional<ReviewedMove> read_reviewed(std::string_view text, const State& before);

/// Annotates the record of `game`, and adds all that stored_review() needs. A ply that has no
/// `[%eval]` for other programs to plot gets one.
void store_review(Record& record, const State& game, std::span<const ReviewedMove> moves);

/// None unless every choice of the game has been reviewed. Each best line is one move long.
std::optional<std::vector<ReviewedMove>> stored_review(const Record& record, const State& game);

/// What a move's `[%eval]` says, for the side that opens.
std::optional<Score> parse_eval(std::string_view text, const GameInfo& game);

}  // namespace ply
