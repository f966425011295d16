#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <plyboard/game/outcome.hpp>

namespace ply {

/// A game's place in the schedule. It does not change when `games` does.
using GameId = std::int64_t;

/// Two players by their place in the config, the earlier one first.
struct Pairing {
  int a = 0;
  int b = 0;
};

struct Fixture {
  std::int64_t round = 0;  ///< every pairing plays a round's opening from both sides
  int pairing = 0;
  bool swapped = false;  ///< the second game of its pair
  PerSide<int> players{};
};

/// Round after round of every pairing's two games.
class Schedule {
 public:
  /// `games` is per pairing; none for no end.
  Schedule(int players, bool gauntlet, std::optional<std::int64_t> games);

  const std::vector<Pairing>& pairings() const { return pairings_; }
  Fixture fixture(GameId id) const;
  /// The first scheduled game from `id` on. An odd `games` leaves gaps in the last round.
  std::optional<GameId> first_from(GameId id) const;
  std::optional<std::int64_t> size() const;

 private:
  std::vector<Pairing> pairings_;
  std::optional<std::int64_t> games_;
};

}  // namespace ply
