#pragma once

#include "game/result.hpp"
#include "match/store.hpp"
#include "record/record.hpp"

namespace ply::report {

/// Where a game left its opening.
struct GameOpening {
  std::string name{};   ///< such as "B20 Sicilian Defense"; may be empty
  std::string start{};  ///< any set-up position, and the moves that are marked as the book's

  /// What it is listed under.
  const std::string& label() const { return name.empty() ? start : name; }
};

/// What reports use of one game, whether it comes from a batch or from a file of records.
struct GameRow {
  std::int64_t number = 0;  ///< within its source, from 1
  PerSide<std::string> players{};
  GameResult result{};
  std::int64_t plies = 0;
  std::uint64_t moves_hash = 0;
  GameOpening opening{};
  PerSide<Usage> usage{};
};

/// Without its opening, which costs more than all the rest.
GameRow row_of(const StoredGame& game, const std::vector<std::string>& players);
GameOpening opening_of(const StoredGame& game);

/// For a record that has been replayed. Usage comes from its comments. A player that it does not
/// name has an empty name.
GameRow row_of(const Record& record, const GameInfo& game, std::int64_t number);

}  // namespace ply::report
