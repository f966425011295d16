#pragma once

#include <list>
#include <thread>

#include "web/board_feed.hpp"
#include "web/query_pool.hpp"

namespace ply::web {

/// Has searches run for those who watch a board, in the background. Each member cancels the last
/// search of its own kind, and a failure is announced as a remark. For one thread at a time.
class Analyst {
 public:
  Analyst(QueryPool& queries, BoardFeed& feed, std::stop_token closing)
      : queries_(queries), feed_(feed), closing_(std::move(closing)) {}

  using Stop = const std::stop_token&;

  /// Announces ever better lines to one tab, for some seconds.
  void analyse(GameVersion game, Query query, const std::string& tab);
  void stop_analysing(const std::string& tab);
  /// Announces one move.
  void hint(GameVersion game, Query query);
  /// Fills in the board's review, move by move. At the end `keep` is to save it, on the search's
  /// thread.
  void review(GameVersion game, Query query, std::function<void(Json to_keep, Stop)> keep);
  /// For a game that has changed. Forgets the review too.
  void stop_all();

 private:
  struct Handlers {
    std::function<void(Json findings, bool last, Stop)> found;
    std::function<void(const std::string& cause, Stop)> failed{};
  };

  std::jthread start(GameVersion game, Query query, Handlers handlers);

  QueryPool& queries_;
  BoardFeed& feed_;
  std::stop_token closing_;
  std::list<std::pair<std::string, std::jthread>> analyses_;  // by tab, the oldest first
  std::jthread hint_;
  std::jthread review_;
};

}  // namespace ply::web
