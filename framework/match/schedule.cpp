#include "match/schedule.hpp"

namespace ply {

Schedule::Schedule(int players, bool gauntlet, std::optional<std::int64_t> games) : games_(games) {
  for (int a = 0; a < (gauntlet ? 1 : players); ++a) {
    for (int b = a + 1; b < players; ++b) pairings_.push_back({a, b});
  }
}

Fixture Schedule::fixture(GameId id) const {
  const auto pairing = static_cast<int>(id / 2 % std::ssize(pairings_));
  const auto [a, b] = pairings_[pairing];
  const bool swapped = id % 2 == 1;
  return {id / 2 / std::ssize(pairings_), pairing, swapped, {swapped ? b : a, swapped ? a : b}};
}

std::optional<GameId> Schedule::first_from(GameId id) const {
  for (const GameId candidate : {id, id + 1}) {
    const Fixture next = fixture(candidate);
    if (!games_ || 2 * next.round + (next.swapped ? 1 : 0) < *games_) return candidate;
  }
  return std::nullopt;
}

std::optional<std::int64_t> Schedule::size() const {
  if (!games_) return std::nullopt;
  return *games_ * std::ssize(pairings_);
}

}  // namespace ply
