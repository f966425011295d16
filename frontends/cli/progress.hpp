#pragma once

#include "match/standings.hpp"
#include "terminal/output.hpp"

#include <plyboard/search/searcher.hpp>

namespace ply::cli {

/// A batch's progress on standard error: a live bar on a terminal, else a line now and then.
class Progress {
 public:
  explicit Progress(const Standings& standings);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { out_.clear_status(); }

  /// Cheap enough to call after every game.
  void update();

 private:
  double fraction_done() const;
  std::string line() const;

  const Standings& standings_;
  terminal::Output out_{stderr};
  std::int64_t games_at_start_;
  Instant start_ = std::chrono::steady_clock::now();
  Instant last_shown_;
};

}  // namespace ply::cli
