#pragma once

#include <span>
#include <stop_token>

#include "game/setup.hpp"
#include "record/record.hpp"
#include "terminal/output.hpp"

namespace ply::terminal {

/// A replayed record, with a move for each of its main line's.
struct ViewedGame {
  std::int64_t number = 0;  ///< in its file, where bad games count too
  Record record{};
  GameSetup setup{};
  std::vector<Move> moves{};
};

/// "Player A - Player B, 1-0".
std::string describe_game(const Record& record, const GameInfo& game);

/// Lets a person step through the games with the keys, until they quit. Needs a terminal.
void view_games(std::span<const ViewedGame> games, Output& out, const std::stop_token& stop);

}  // namespace ply::terminal
