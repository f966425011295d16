#include "match/round.hpp"

#include <algorithm>

namespace ply {

SideBalance::SideBalance(int players, std::span<const Round> rounds, bool count)
    : surplus_(players), latest_(players) {
  if (!count) return;
  for (const Round& round : rounds) {
    for (const Encounter& match : round) {
      if (match.is_bye()) continue;
      surplus_[match.players.first] += latest_[match.players.first] = 1;
      surplus_[match.players.second] += latest_[match.players.second] = -1;
    }
  }
}

bool SideBalance::clash_badly(int one, int other) const {
  const auto [least, most] = std::minmax(surplus_[one], surplus_[other]);
  return least >= 2 || most <= -2;
}

PerSide<int> SideBalance::sides_for(int higher, int lower, std::size_t board) const {
  const auto claim = [this](int player) { return std::pair(-surplus_[player], -latest_[player]); };
  const bool higher_starts = claim(higher) != claim(lower) ? claim(higher) > claim(lower)
                             : due(higher) != 0            ? due(higher) > 0
                                                           : board % 2 == 0;
  return higher_starts ? PerSide<int>{higher, lower} : PerSide<int>{lower, higher};
}

}  // namespace ply
