#pragma once

#include "cli/game_file.hpp"
#include "cli/interrupts.hpp"
#include "cli/json.hpp"

namespace ply::cli {

/// What a review found in one game, for a program and for a person.
struct ReviewFindings {
  Json marked = Json::array();
  Json scores = Json::array();    ///< after each ply
  Json accuracy = Json::array();  ///< of each side
  Json performance{};             ///< of each side, in a game with Stakes
  std::string text{};
};

/// Reviews games with the searcher and limits of the command line.
class Reviewer {
 public:
  explicit Reviewer(const Invocation& call);

  /// Annotates the game's record. None if it was interrupted.
  std::optional<ReviewFindings> review_game(FileGame& game);

 private:
  const Invocation& call_;
  SearchLimits limits_;
  StopOnInterrupt stop_;
  std::map<const Game*, std::unique_ptr<Searcher>> searchers_;
};

}  // namespace ply::cli
