#pragma once

#include "learn/training_run.hpp"

namespace ply {

/// Each generation plays a batch against itself, and the weights of the game's terms are fitted to
/// the latest games. Returns false if it was stopped.
bool train_terms(TrainingRun& run);

}  // namespace ply
