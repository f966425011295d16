#pragma once

// A record as other programs write it down: game by game, and each roll together with its play.

#include <plyboard/game/record_format.hpp>

#include "position.hpp"

namespace backgammon {

struct Entry {
  Side side = white;
  Dice dice{};                 ///< not rolled for an action with the cube
  std::optional<Move> move{};  ///< none for a roll that was not played
  Board board{};               ///< before it, as that side sees it
  int cube = 1;
  std::string comment{};
};

struct PlayedGame {
  int number = 1;  ///< in its match
  Position start{};
  std::string comment{};
  std::vector<Entry> entries{};
  std::optional<ply::Outcome> end{};
  bool is_resigned = false;
};

/// Of the main line. Throws InputError if that sets up a position on the way.
std::vector<PlayedGame> games_of(const ply::RecordTree& record, const ply::State& start);

/// Empty if the record has no such tag, or a question mark for it.
std::string tag_of(const ply::RecordTree& record, std::string_view name);

}  // namespace backgammon
