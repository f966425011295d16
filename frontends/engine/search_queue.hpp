#pragma once

#include <condition_variable>
#include <deque>
#include <thread>

#include "engine/job.hpp"

namespace ply::engine {

/// Runs searches one after another on its own thread, so that the thread that reads commands
/// need not wait for one. Each gives its answer, at the latest when this is destroyed.
class SearchQueue {
 public:
  /// The searcher belongs to the queue's thread, except while the queue is idle.
  SearchQueue(ManagedSearcher& searcher, Wire& wire);
  SearchQueue(const SearchQueue&) = delete;
  SearchQueue& operator=(const SearchQueue&) = delete;
  ~SearchQueue() { stop(); }

  /// Waits only while the queue is full, which takes a script of many searches.
  /// `changes` are what the host asked of the searcher before this job.
  void add(std::unique_ptr<Job> job, SearcherChanges changes);
  void ponder_hit();
  /// Stops each search that would otherwise wait for `stop` or `ponderhit`.
  void stop_unlimited();
  /// Tells every search to stop, and does not wait.
  void hurry();
  /// Stops every search, and waits for their moves.
  void stop();
  /// Lets each search that has an end reach it, and stops any other.
  void finish();
  bool is_idle();

 private:
  struct Entry {
    std::unique_ptr<Job> job;
    SearcherChanges changes;
    std::stop_source stop{};
  };

  bool has_room() const;
  std::string run(const Entry& entry);
  void work(const std::stop_token& closing);

  ManagedSearcher& searcher_;
  Wire& wire_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Entry> jobs_;  // the first is the one that runs
  std::jthread thread_;
};

}  // namespace ply::engine
