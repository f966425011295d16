#pragma once

// The worker's own side of a Worker, and what it is sent.

#include "match/referee.hpp"
#include "process/helper.hpp"

namespace ply {

extern const HelperRole worker_role;

/// Sends a new worker the plugins to load and the settings to play by. The settings go as they were
/// read, so a config that has since been edited changes nothing.
void send_batch(Channel& worker, const BatchContext& batch, const Journal& journal, int number);

/// Sends the job with its own opening, as a whole file of them could be large. The worker answers
/// with a FinishedGame.
void send_job(Channel& worker, const BatchContext& batch, const Job& job);

}  // namespace ply
