#pragma once

#include <plyboard/game/game.hpp>

namespace ply::terminal {

struct BoardStyle {
  bool colour = false;
  bool flipped = false;
  std::vector<int> marked{};  ///< the cells of the last move, in order
  bool letters = false;       ///< in place of glyphs, even in colour
};

/// Draws any game from its View alone, but for the prompt, which is only for a person who is to
/// move. Every line ends in a line feed.
std::string draw_board(const View& view, const GameInfo& game, const BoardStyle& style);

/// The cells to mark for a move that is about to be played.
std::vector<int> cells_of(const State& before, Move move);
/// The same for the last move that a side chose, whatever the dice did since.
std::vector<int> cells_of_last_move(const State& state);

}  // namespace ply::terminal
