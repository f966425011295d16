#pragma once

#include "engine/managed_searcher.hpp"

namespace ply::engine {

/// Work that takes long, such as a search. The queue's thread runs it, and another may stop it.
class Job {
 public:
  virtual ~Job() = default;

  /// Returns the last line for the host, which the queue sends; empty if there is none. Throws
  /// nothing.
  virtual std::string run(Searcher& searcher, Wire& wire, const std::stop_token& stop) = 0;

  /// Turns pondering into a search on the clock.
  virtual void ponder_hit() {}
  /// Whether only a word from the host can end it.
  virtual bool waits_for_host() const { return false; }
  /// The length of the game that it keeps in memory.
  virtual std::size_t plies() const = 0;
};

}  // namespace ply::engine
