#pragma once

#include <thread>

#include "web/services.hpp"
#include "web/stage.hpp"

namespace ply::web {

/// Searches for those who watch a board, in the background. Each member cancels the last job of its
/// own kind. For one thread at a time.
class Analyst {
 public:
  Analyst(const Services& services, Stage& stage) : services_(services), stage_(stage) {}

  /// Announces ever better lines, for some seconds.
  void analyse(std::unique_ptr<State> position);
  void stop_analysing() { analysis_ = {}; }
  /// Announces one move.
  void hint(std::unique_ptr<State> position);
  /// Fills in the scene's review, move by move.
  void review_game();
  /// For a game that has changed. Forgets the review too.
  void stop_all();

 private:
  using Work = std::function<void(Searcher&, const std::stop_token&)>;

  void start(std::jthread& job, Work work);

  const Services& services_;
  Stage& stage_;
  std::jthread analysis_;
  std::jthread hint_;
  std::jthread review_;
};

}  // namespace ply::web
