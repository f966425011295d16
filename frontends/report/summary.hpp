#pragma once

#include "report/opening_results.hpp"
#include "report/pool.hpp"

namespace ply::report {

using Table = std::vector<std::vector<std::string>>;

/// The results of a batch or a pool with all that is worked out from them, for any form of report.
struct Summary {
  Summary(const Standings& totals, std::int64_t repeats, std::vector<Usage> used = {});
  explicit Summary(const Pool& pooled);

  const Standings* batch = nullptr;  ///< one of these two is null
  const Pool* pool = nullptr;
  const std::string& game;
  const std::vector<std::string>& names;
  const std::vector<PlayerTotals>& players;
  const std::vector<PairingScore>& pairings;
  std::int64_t games;
  std::int64_t uncounted;
  std::int64_t repeated_games;
  bool has_stakes;
  std::vector<Usage> usage;  ///< by player; empty if it was not read
  std::vector<int> groups;   ///< by player; ratings compare only within one
  std::vector<Rating> ratings;
  std::vector<int> ranking;                  ///< players, best first
  const OpeningResults* openings = nullptr;  ///< if they were read

  const std::string& name(int player) const { return names[player]; }
  /// Each is null unless this is one batch that has it.
  const SprtRun* sprt() const {
    return batch != nullptr && batch->sprt() ? &*batch->sprt() : nullptr;
  }
  const SpsaRun* tuning() const {
    return batch != nullptr && batch->tuning() ? &*batch->tuning() : nullptr;
  }
  /// Whether the first player's score says it all.
  bool is_duel() const { return names.size() == 2 && tuning() == nullptr; }

  /// "chess: 60 of 100 games, seed 1".
  std::string headline() const;
  /// Each has its headings in the first row.
  Table player_table() const;
  Table crosstable() const;  ///< empty for more players than one could read across
  Table pairing_table() const;
  Table fault_table() const;
  Table usage_table() const;
  Table opening_table(std::size_t most = OpeningResults::most_listed) const;
  Table parameter_table() const;  ///< of a tuning run
  /// How many games repeat, and what to do about it. Empty if there is nothing to warn of.
  std::string note_on_repeats() const;
  /// All that a reader should know before trusting the figures, with that note.
  std::vector<std::string> warnings() const;
  /// Empty without an SPRT.
  std::string sprt_line() const;
};

std::string_view name_of(SprtRun::Verdict verdict);

/// `+12` or `-3`, and never `-0`.
std::string signed_number(double value, int decimals = 0);

}  // namespace ply::report
