#pragma once

// What a game is played for: the doubling cube, and the score of a match.

#include <optional>

#include "board.hpp"

namespace backgammon {

inline constexpr int longest_match = 64;
inline constexpr int highest_cube = 4096;

/// The grades of a win.
inline constexpr int single = 1;
inline constexpr int gammon = 2;
inline constexpr int triple = 3;

struct Stakes {
  bool has_cube = false;
  bool jacoby = false;          ///< for money: a gammon counts only once the cube has been turned
  bool crawford = false;        ///< this is the Crawford game, in which nobody may double
  std::optional<Side> owner{};  ///< of the cube; none while it is in the middle
  int cube = 1;
  int length = 0;             ///< of the match; 0 for money
  ply::PerSide<int> score{};  ///< before this game

  bool is_match() const { return length > 0; }
  /// As the game is played without any options.
  bool is_plain() const { return *this == Stakes{}; }
  int away(Side side) const { return length - score[side]; }
  bool has_match_point() const { return is_match() && (away(white) == 1 || away(black) == 1); }

  int points_for(int grade, int at_cube) const {
    return jacoby && at_cube == 1 ? 1 : grade * at_cube;
  }
  /// If it had a cube of that value. One that is enough for the match is dead.
  bool has_use_for_cube(Side side, int at_cube) const {
    return has_cube && !crawford && at_cube < highest_cube && (!is_match() || at_cube < away(side));
  }
  bool may_double(Side side) const {
    return owner != opponent(side) && has_use_for_cube(side, cube);
  }

  Stakes taken_by(Side taker) const {
    Stakes raised = *this;
    raised.cube *= 2;
    raised.owner = taker;
    return raised;
  }

  Stakes of_next_game(Side winner, int points) const {
    Stakes next{.has_cube = has_cube, .jacoby = jacoby, .length = length, .score = score};
    next.score[winner] += points;
    next.crawford = has_cube && next.has_match_point() && !has_match_point();
    return next;
  }

  std::uint64_t hash() const {
    const int flags = int{has_cube} | int{jacoby} << 1 | int{crawford} << 2 |
                      (owner ? 1 + static_cast<int>(*owner) : 0) << 3;
    return ply::mix(flags | cube << 5 | length << 20,
                    static_cast<std::uint64_t>(score.first) << 32 | score.second);
  }

  bool operator==(const Stakes&) const = default;
};

}  // namespace backgammon
