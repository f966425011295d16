#pragma once

#include <map>

#include "match/messages.hpp"
#include "match/ratings.hpp"
#include "match/repeats.hpp"
#include "match/sprt.hpp"
#include "match/spsa.hpp"
#include "match/tournament.hpp"

namespace ply {

/// A key of the config that changed on a resume. For a player that was added, it is `players`.
struct Change {
  std::int64_t games = 0;  ///< that had been played by then
  std::string key{};
  std::optional<std::string> before{};
  std::optional<std::string> after{};
};

/// What a report must know about a batch, besides its games. The store keeps it.
struct BatchInfo {
  std::string game{};
  std::vector<std::string> players{};
  Plan plan{};
  Growth growth{};
  std::vector<Change> changes{};
  std::uint64_t seed = 0;
  std::optional<Sprt> sprt{};
  std::optional<Anchor> anchor{};
  std::optional<Tuning> tuning{};

  Schedule schedule() const { return {static_cast<int>(players.size()), plan, growth}; }
};

inline int half_points_for(Side side, const GameResult& result) {
  return !result.winner ? 1 : result.winner == side ? 2 : 0;
}

struct PlayerTotals {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;
  std::int64_t points = 0;  ///< won less lost, where a game can be worth several
  std::map<Ending, std::int64_t> faults{};

  /// A game in which the player had `side`.
  void add(Side side, const GameResult& result);

  std::int64_t games() const { return wins + draws + losses; }
  double score() const { return static_cast<double>(wins) + static_cast<double>(draws) / 2; }
  double points_per_game() const {
    return static_cast<double>(points) / static_cast<double>(std::max<std::int64_t>(games(), 1));
  }
};

/// Running totals. The games that are scheduled may come in any order. A pair with a game that
/// could only repeat counts in the players' totals, but in no rating, error or SPRT.
class Standings {
 public:
  explicit Standings(BatchInfo info);

  void add(GameId id, const GameResult& result, const GameHashes& hashes);
  /// Call it after the last add(), to find the repeats among games that came after a missing one.
  void finish();

  const BatchInfo& info() const { return info_; }
  const Schedule& schedule() const { return schedule_; }
  /// For Swiss and knockout.
  const std::optional<Tournament>& tournament() const { return tournament_; }
  std::int64_t games() const { return games_; }
  /// The games that are left out of the evidence.
  std::int64_t uncounted() const { return uncounted_; }
  const std::vector<PlayerTotals>& players() const { return players_; }
  const std::vector<PairingScore>& pairings() const { return pairings_; }
  const std::optional<SprtRun>& sprt() const { return sprt_; }
  const std::optional<SpsaRun>& tuning() const { return tuning_; }
  bool has_stakes() const { return has_stakes_; }
  bool decided() const { return sprt_ && sprt_->verdict() != SprtRun::Verdict::none; }
  /// Whether every pairing has stopped giving new games, after at least so many rounds.
  bool only_repeats(std::int64_t rounds) const;

  std::vector<Rating> ratings() const;

 private:
  /// A pairing's games from one opening: a pair, unless the plan has another number.
  using Unit = std::vector<std::optional<RepeatFinder::Game>>;

  void add_new_pairings();
  /// Takes a unit back out of the evidence if it repeats. Returns whether it counts.
  bool sift(std::int64_t index, const Unit& unit);

  BatchInfo info_;
  Schedule schedule_;
  std::optional<Tournament> tournament_;
  std::int64_t games_ = 0;
  std::int64_t uncounted_ = 0;
  bool has_stakes_ = false;
  std::vector<PlayerTotals> players_;
  std::vector<PairingScore> pairings_;
  std::map<std::int64_t, Unit> waiting_;  // for their other games, or earlier units
  std::int64_t next_pair_ = 0;
  RepeatFinder repeats_;
  std::vector<int> repeats_in_a_row_;  // of pairs, by pairing
  std::size_t exhausted_pairings_ = 0;
  std::optional<SprtRun> sprt_;
  std::optional<SpsaRun> tuning_;
};

}  // namespace ply
