#pragma once

#include <atomic>
#include <condition_variable>

#include "engine/job.hpp"

namespace ply::engine {

/// One search, in any protocol.
class SearchJob final : public Job {
 public:
  /// Its functions are called on the queue's thread. Only `conclude` must be set.
  struct Request {
    std::unique_ptr<State> state{};   ///< if null there is nothing to search
    std::optional<Move> book_move{};  ///< played without a search
    SearchLimits limits{};
    bool infinite = false;
    bool ponder = false;
    std::function<void(const State&)> on_game_over{};  ///< there is no move to search
    std::function<void(const State&, const SearchReport&)> on_report{};
    /// Takes the best line, which is empty if there is none, and returns the last line to send.
    std::function<std::string(State*, MoveSpan)> conclude{};
  };

  explicit SearchJob(Request request);

  std::string run(Searcher& searcher, Wire& wire, const std::stop_token& stop) override;
  void ponder_hit() override;
  bool waits_for_host() const override { return request_.infinite || pondering_; }
  std::size_t plies() const override { return plies_; }

 private:
  std::vector<Move> search(Searcher& searcher, const std::stop_token& stop) const;

  Request request_;
  std::size_t plies_;
  std::atomic<bool> pondering_;
  std::mutex mutex_;
  std::condition_variable_any released_;
};

}  // namespace ply::engine
