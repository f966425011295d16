#pragma once

// Reading the folders and files that `report` is given.

#include "base/atomic_file.hpp"
#include "cli/game_file.hpp"
#include "report/summary.hpp"

namespace ply::cli {

/// A batch's folder, or a file of records.
struct ReportSource {
  std::filesystem::path path{};
  bool is_batch = false;
};

/// Leaves out, with a warning, any whose games are already among them.
std::vector<ReportSource> report_sources(const Invocation& call);

/// What is made of the games one by one, as far as the command line asks for it.
class GameLists {
 public:
  explicit GameLists(const Invocation& call);

  bool are_wanted() const { return openings_ || csv_; }
  /// `player` names the first of the report's players.
  void add(const std::filesystem::path& source, const report::GameRow& game,
           std::string_view player);
  /// Puts the CSV of games in place.
  void finish();
  /// Null if they are not wanted.
  const report::OpeningResults* openings() const { return openings_ ? &*openings_ : nullptr; }

 private:
  std::optional<report::OpeningResults> openings_;
  std::optional<AtomicFile> csv_;
};

/// One batch, as it stood at one moment.
struct BatchResults {
  Standings standings;
  std::int64_t repeated_games;
  std::vector<Usage> usage;
};

BatchResults read_batch(const std::filesystem::path& folder, GameLists& lists);

/// Throws InputError if the sources hold different games, or nothing to rate.
report::Pool read_pool(const Invocation& call, std::span<const ReportSource> sources,
                       GameLists& lists);

}  // namespace ply::cli
