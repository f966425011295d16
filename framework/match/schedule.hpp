#pragma once

#include <map>
#include <span>

#include <plyboard/game/outcome.hpp>

#include "match/plan.hpp"

namespace ply {

/// A game's place in the schedule. It does not change when `games` does, or players are added.
using GameId = std::int64_t;

/// Two players by their place in the config, the earlier one first.
struct Pairing {
  int a = 0;
  int b = 0;
};

struct Fixture {
  std::int64_t round = 0;  ///< the number of its opening, which every pairing plays
  int pairing = 0;
  bool swapped = false;  ///< the pairing's player `b` has the first side
  PerSide<int> players{};
  int stage = 0;  ///< the round of a Swiss or knockout tournament, from 1; otherwise 0
};

/// Numbers the games: opening after opening, and for each, every pairing's games from it.
///
/// It grows only at its end, so that no game's number changes. Players that are added first catch
/// up on the openings that the others had begun.
class Schedule {
 public:
  /// A Swiss or knockout schedule starts empty.
  Schedule(int players, const Plan& plan, const Growth& growth = {});

  /// Appends `games` games on new openings for each of `matches`, whose players are given by their
  /// sides in its first game.
  void add_matches(int stage, std::span<const PerSide<int>> matches, std::int64_t games);

  const std::vector<Pairing>& pairings() const { return pairings_; }
  Fixture fixture(GameId id) const;
  /// The first scheduled game from `id` on. There are gaps where `games` ends within an opening.
  std::optional<GameId> first_from(GameId id) const;
  /// With the rounds that are still to be paired, but not their tie-breaks.
  std::optional<std::int64_t> size() const;

 private:
  /// Some pairings' games on consecutive openings. It lasts until the next block starts.
  struct Block {
    GameId first_id = 0;
    std::int64_t first_opening = 0;
    int first_match = 0;
    int matches = 0;
    std::int64_t games_before = 0;        // of each of its matches, in earlier blocks
    std::optional<std::int64_t> games{};  // of each of its matches, in all
    int stage = 0;
  };
  struct Match {
    int pairing = 0;
    bool b_starts = false;
  };
  struct Place {
    std::vector<Block>::const_iterator block;
    std::int64_t opening;
    int match;
    std::int64_t game;  // within its match
  };

  void add_pairings(int players, const Growth& growth, int addition);
  Place place_of(GameId id) const;

  Plan plan_;
  std::vector<Pairing> pairings_;
  std::vector<Block> blocks_;
  // The rest is for Swiss and knockout. Elsewhere, match n is simply pairing n.
  std::vector<Match> matches_;
  std::map<std::pair<int, int>, int> pairing_numbers_;
  GameId end_ = 0;
  std::int64_t openings_ = 0;
  std::int64_t size_ = 0;
};

}  // namespace ply
