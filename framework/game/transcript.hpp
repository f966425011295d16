#pragma once

// Moves written with no spaces between them, such as `f5d6c3`, in games whose dialect has that.

#include <plyboard/game/game.hpp>

namespace ply {

/// A line of such moves.
struct Transcript {
  std::vector<std::string> moves{};
  std::string_view remark{};  ///< the rest of the line, such as a score or an opening's name
};

/// Empty unless `word` is one or more of the game's moves, by their form alone.
std::vector<std::string> split_moves(const GameInfo& game, std::string_view word);

/// None unless `line` is one, by its form alone.
std::optional<Transcript> read_transcript(const GameInfo& game, std::string_view line);

/// The same where a position is expected, so none if the game takes `line` for its own text of one.
std::optional<Transcript> read_opening_moves(const Game& game, const Options& options,
                                             std::string_view line);

/// The pass that is the only legal move, if there is one. People leave these unwritten.
std::optional<Move> forced_pass(const State& state);

/// Plays the moves, and the passes that they leave out. Throws InputError.
void play_transcript(State& state, std::span<const std::string> moves);

}  // namespace ply
