#pragma once

#include <map>

#include "match/messages.hpp"
#include "match/ratings.hpp"
#include "match/sprt.hpp"

namespace ply {

/// What a report must know about a batch, besides its games. The store keeps it.
struct BatchInfo {
  std::string game{};
  std::vector<std::string> players{};
  bool gauntlet = false;
  std::optional<std::int64_t> games{};  ///< per pairing
  std::uint64_t seed = 0;
  std::optional<Sprt> sprt{};
  std::optional<Anchor> anchor{};

  Schedule schedule() const { return {static_cast<int>(players.size()), gauntlet, games}; }
};

struct PlayerTotals {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;
  std::int64_t points = 0;  ///< won less lost, where a game can be worth several
  std::map<Ending, std::int64_t> faults{};

  std::int64_t games() const { return wins + draws + losses; }
  double score() const { return static_cast<double>(wins) + static_cast<double>(draws) / 2; }
  double points_per_game() const {
    return static_cast<double>(points) / static_cast<double>(std::max<std::int64_t>(games(), 1));
  }
};

/// Running totals, in memory that does not grow with the games. They may come in any order.
class Standings {
 public:
  explicit Standings(BatchInfo info);

  void add(GameId id, const GameResult& result);

  const BatchInfo& info() const { return info_; }
  std::int64_t games() const { return games_; }
  const std::vector<PlayerTotals>& players() const { return players_; }
  const std::vector<PairingScore>& pairings() const { return pairings_; }
  const std::optional<SprtRun>& sprt() const { return sprt_; }
  bool has_stakes() const { return has_stakes_; }
  bool decided() const { return sprt_ && sprt_->verdict() != SprtRun::Verdict::none; }

  std::vector<Rating> ratings() const;

 private:
  void add_to_pair(GameId id, const Fixture& fixture, int half_points);

  BatchInfo info_;
  Schedule schedule_;
  std::int64_t games_ = 0;
  bool has_stakes_ = false;
  std::vector<PlayerTotals> players_;
  std::vector<PairingScore> pairings_;
  std::map<std::int64_t, int> half_pairs_;   // waiting for their other game
  std::map<std::int64_t, int> early_pairs_;  // waiting for earlier rounds
  std::optional<SprtRun> sprt_;
};

}  // namespace ply
