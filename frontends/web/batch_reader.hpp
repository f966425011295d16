#pragma once

#include <functional>

#include "match/store.hpp"
#include "web/wire.hpp"

namespace ply::web {

/// As `report --json` has them.
using StandingsWriter = std::function<Json(const Store&)>;

/// Reads a batch that may still be running, or may have been started afresh. Each member sees it as
/// it then stands. It throws Refusal if the batch has not begun, and InputError if it cannot be
/// read.
class BatchReader {
 public:
  BatchReader(std::filesystem::path folder, StandingsWriter write_standings)
      : folder_(std::move(folder)), write_standings_(std::move(write_standings)) {}

  static bool has_begun(const std::filesystem::path& folder);

  std::string game() const { return open()->info().value_or(BatchInfo{}).game; }
  Json standings() const { return write_standings_(*open()); }
  /// Each player's share of the points so far, at up to a hundred of the latest games' numbers.
  Json scores() const;
  /// A page of the games whose numbers are below `end`, the latest first. They count from 1.
  Json games(std::int64_t end) const;
  /// Throws Refusal if that game is not finished.
  std::string record_of(std::int64_t number) const;

 private:
  std::unique_ptr<Store> open() const;

  std::filesystem::path folder_;
  StandingsWriter write_standings_;
};

}  // namespace ply::web
