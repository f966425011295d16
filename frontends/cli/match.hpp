#pragma once

// What `match` and `tune` have in common.

#include "cli/command.hpp"
#include "match/settings.hpp"

namespace ply::cli {

using BatchReader = MatchSettings (*)(const Setting& root, const Registry& registry, Logger& log);

/// Plays the batch that `read` makes of the command line's config, here or on MPI's ranks.
ExitStatus run_batch(const Invocation& call, BatchReader read);

}  // namespace ply::cli
