#pragma once

#include "cli/command.hpp"
#include "terminal/live_game.hpp"

namespace ply::cli {

/// The game that `play` was asked for. The command line wins over the config, and that over a
/// resumed record.
terminal::LiveGame live_game_from(const Invocation& call);

}  // namespace ply::cli
