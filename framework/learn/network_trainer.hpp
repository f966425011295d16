#pragma once

#include "learn/training_run.hpp"
#include "match/elo.hpp"
#include "network/inputs.hpp"

namespace ply {

/// Whether the player of these pairs is the better one with 90% likelihood.
bool passes_gate(ScoreCounts counts);

/// Each generation fits the last network to the latest games, and has it play the best weights so
/// far. That batch decides which is now the best, and is the next games to learn from. Returns
/// false if it was stopped.
bool train_network(TrainingRun& run, const Inputs& inputs, const Symmetries& symmetries);

}  // namespace ply
