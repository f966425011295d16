#pragma once

// One round of a Swiss or knockout tournament. Players are seeded by their place in the config.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <plyboard/game/outcome.hpp>

namespace ply {

/// The games between two players in one round, or one player's bye.
struct Encounter {
  static constexpr int nobody = -1;

  PerSide<int> players{nobody, nobody};  ///< by their sides in the first game
  std::int64_t games = 0;                ///< that are scheduled, with any tie-breaks
  PerSide<std::int64_t> wins{};
  std::int64_t draws = 0;

  bool is_bye() const { return players.second == nobody; }
  std::int64_t played() const { return wins.first + wins.second + draws; }
  bool is_over() const { return played() == games; }
  bool is_tied() const { return !is_bye() && wins.first == wins.second; }
  double points(Side side) const {
    return static_cast<double>(wins[side]) + static_cast<double>(draws) / 2;
  }
};

using Round = std::vector<Encounter>;

/// How often, and how lately, each player has started a match on the first side.
class SideBalance {
 public:
  /// Sides `count` unless each match has as many games on one as on the other.
  SideBalance(int players, std::span<const Round> rounds, bool count);

  /// Whether both are due the same side.
  bool clash(int one, int other) const { return due(one) * due(other) > 0; }
  /// Whether a match would leave one of them with three more starts on one side than on the other.
  bool clash_badly(int one, int other) const;
  /// Gives the first side to the one that has had it less, or less lately. `board` settles ties.
  PerSide<int> sides_for(int higher, int lower, std::size_t board) const;

 private:
  /// Above 0 if it is due the first side, and below if the second.
  int due(int player) const { return -(2 * surplus_[player] + latest_[player]); }

  std::vector<int> surplus_;  // starts on the first side, less those on the second
  std::vector<int> latest_;   // 1 or -1 for those sides; 0 before its first match
};

}  // namespace ply
