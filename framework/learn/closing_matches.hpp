#pragma once

#include "learn/training_run.hpp"

namespace ply {

/// What follows a run's last generation, all at equal time: each of the search_trials() with the
/// network of generation `best`, which `search` takes in if it pays, and then that network against
/// the first weights. Without `may_play` it only goes over those that were finished before. Returns
/// false if it was stopped.
bool play_closing_matches(TrainingRun& run, int generation, int best, SearchSettings& search, bool may_play);

}  // namespace ply
