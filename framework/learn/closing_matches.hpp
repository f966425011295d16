#pragma once

#include "learn/training_run.hpp"

namespace ply {

struct Closing {
  int generation = 0;  ///< that the matches follow
  int best = 0;        ///< the generation whose network plays them
  int halfway = 0;     ///< the best after half as many
  bool has_policy = false;
  bool may_play = false;  ///< otherwise only those that were finished before are gone over
};

/// What ends a run, all at equal time: each of the search_trials(), which `search` takes in if it
/// pays, and then the matches against the anchors. Returns false if it was stopped.
bool play_closing_matches(TrainingRun& run, const Closing& closing, SearchSettings& search);

}  // namespace ply
