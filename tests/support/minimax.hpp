#pragma once

// Exhaustive references, for searchers to be checked against.

#include "support/plugins.hpp"

namespace ply::test {

/// Plain minimax, in the terms of Score::hundredths.
int minimax_value(State& state, int depth);

using Evaluate = std::function<int(const State&)>;

struct Comparison {
  int games = 1;  ///< random ones, whose positions are searched
  int depth = 1;
  int one_in = 1;  ///< of those positions
  int lines = 1;
  int rounding = 0;  ///< by how much a score may differ, where the search is finer than hundredths
  Evaluate evaluate{};  ///< in place of the state's own
};

/// Expects minimax's values, and moves that have them. The searcher is never reset, so that what
/// it keeps from one search to the next must do no harm either.
void compare_with_minimax(Searcher& searcher, const GameSetup& setup, const Comparison& how);

/// The games that `searcher`, with no limits, loses as `computer` against every line of play.
int count_losses(State& state, Searcher& searcher, Side computer);

}  // namespace ply::test
