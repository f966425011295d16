#pragma once

// An evaluation with priors that comes from outside Plyboard, such as a network in another
// framework.

#include <plyboard/search/searcher.hpp>

namespace ply::toolkit {

/// It is asked only about games that are not over, and by all of a search's threads at once. In a
/// game with steps, `state` goes step by step.
class Guide {
 public:
  virtual ~Guide() = default;

  /// The mover's expected result from -1 to 1, or its expected points in a game with chance.
  virtual double value(const State& state) = 0;
  /// One for each of moves(). They add up to 1.
  virtual std::vector<double> priors(const State& state) = 0;
};

/// A searcher that can follow a Guide in place of a game's network, as `mcts` can. Find out with
/// `dynamic_cast`.
class GuidedSearcher : public Searcher {
 public:
  /// From the next search on. `guide` must outlive those; with null, there is none.
  virtual void follow(Guide* guide) = 0;
};

}  // namespace ply::toolkit
