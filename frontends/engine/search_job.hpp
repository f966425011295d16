#pragma once

#include <atomic>
#include <condition_variable>
#include <thread>

#include <plyboard/search/searcher.hpp>

#include "engine/wire.hpp"

namespace ply::engine {

/// One `go`, on a thread of its own. It sends exactly one `bestmove`, at the latest when destroyed.
class SearchJob {
 public:
  struct Manner {
    bool infinite = false;
    bool ponder = false;
    bool names_reply = false;  ///< `bestmove M ponder P`, which UGI hosts cannot read
  };

  /// With a null `state` there is nothing to search, and the answer is `(none)`.
  SearchJob(Searcher& searcher, std::unique_ptr<State> state, SearchLimits limits, Manner manner,
            Wire& wire);

  /// Turns pondering into a search on the clock.
  void ponder_hit();
  /// Lets a search that has an end reach it, and stops any other.
  void finish();

 private:
  void run(const std::stop_token& stop);
  std::string search(const std::stop_token& stop);

  Searcher& searcher_;
  std::unique_ptr<State> state_;
  SearchLimits limits_;
  Manner manner_;
  Wire& wire_;
  std::atomic<bool> pondering_;
  std::mutex mutex_;
  std::condition_variable_any released_;
  std::jthread thread_;
};

}  // namespace ply::engine
