#pragma once

// Backgammon in SGF, as GNU Backgammon saves a match: a tree for each game.

#include <plyboard/game/record_format.hpp>

#include "board.hpp"

namespace backgammon::gnu_sgf {

inline constexpr std::string_view game_number = "6";

/// The root's properties, each with the tag that it is here.
inline constexpr std::array<std::pair<std::string_view, std::string_view>, 9> tag_names{
    {{"PW", "White"},
     {"PB", "Black"},
     {"EV", "Event"},
     {"PC", "Site"},
     {"RO", "Round"},
     {"DT", "Date"},
     {"WR", "WhiteRating"},
     {"BR", "BlackRating"},
     {"AN", "Annotator"}}};

/// White's points 1 to 24 are `a` to `x`. Either side's bar is `y`, and off is `z`.
constexpr char letter_of(Side side, int point) {
  if (point == bar || point == off) return point == bar ? 'y' : 'z';
  return static_cast<char>('a' - 1 + (side == white ? point : opposite(point)));
}

ply::RecordTree read_game(std::string_view text, std::int64_t first_line);
std::string write_games(const ply::RecordTree& record, const ply::State& start);

}  // namespace backgammon::gnu_sgf
