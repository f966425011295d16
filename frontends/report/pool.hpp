#pragma once

#include <map>

#include "report/game_row.hpp"

namespace ply::report {

/// Games that are in the sources, but not rated.
struct LeftOut {
  std::int64_t unfinished = 0;
  std::int64_t unnamed = 0;  ///< without two different names of players
  std::int64_t unreadable = 0;
  std::int64_t of_other_games = 0;

  /// "3 games are left out: 2 unfinished, 1 unreadable"; empty if there are none.
  std::string text() const;
};

/// The results of several batches and files of records together, with players joined by name.
class Pool {
 public:
  /// Past this many, repeats are no longer looked for, which bounds the memory.
  static constexpr std::size_t most_games_compared = 4'000'000;

  // Both throw InputError if there are too many players to rate.
  void add_batch(const Standings& batch, const std::vector<Usage>& usage);
  /// For a finished game of a file, between two players with different names.
  void add_game(const GameRow& game);
  /// For each game of either kind, to count the repeats.
  void note_moves(const GameRow& game);
  /// After each source. No pair of games spans two.
  void end_source();
  /// After the last source.
  void finish(std::string game);

  LeftOut& left_out() { return left_out_; }
  const LeftOut& left_out() const { return left_out_; }
  const std::string& game() const { return game_; }
  int sources() const { return sources_; }
  const std::vector<std::string>& names() const { return names_; }
  const std::vector<PlayerTotals>& players() const { return players_; }
  const std::vector<Usage>& usage() const { return usage_; }
  const std::vector<PairingScore>& pairings() const { return pairings_; }
  std::int64_t games() const { return games_; }
  /// As the batches' Standings have it.
  std::int64_t uncounted() const { return uncounted_; }
  std::int64_t repeated_games() const { return repeated_games_; }
  bool has_stakes() const { return has_stakes_; }

  /// For each player, from 0. Players share a group if a chain of games links them.
  std::vector<int> groups() const;
  /// Fitted for each group alone. Throws InputError if one is too large.
  std::vector<Rating> ratings() const;

 private:
  int player_named(const std::string& name);
  PairingScore& pairing_of(int one, int other);

  std::string game_;
  int sources_ = 0;
  LeftOut left_out_;
  std::vector<std::string> names_;
  std::map<std::string, int, std::less<>> places_;
  std::vector<PlayerTotals> players_;
  std::vector<Usage> usage_;
  std::vector<PairingScore> pairings_;
  std::map<std::pair<int, int>, std::size_t> pairing_places_;
  std::optional<Anchor> anchor_;
  std::int64_t games_ = 0;
  std::int64_t uncounted_ = 0;
  std::int64_t repeated_games_ = 0;
  bool has_stakes_ = false;
  std::multimap<std::uint64_t, int> unpaired_;  // half points, by the players' sides and the start
  std::vector<std::uint64_t> move_hashes_;
};

}  // namespace ply::report
