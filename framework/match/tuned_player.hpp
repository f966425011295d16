#pragma once

// A player with other values for some of its settings, as tuning gives it for one game.

#include "play/player_setup.hpp"

namespace ply {

/// Starts the name of an entry of a player's `options`, as it does on the command line.
inline constexpr std::string_view entry_prefix = "options.";

/// `values` are for the player's keys, whose ranges they must fit, and for entries of its options.
PlayerSetup with_values(PlayerSetup player, const KeyValues& values);

/// `nodes=500,options.Hash=16`.
std::string as_assignments(const KeyValues& values);

/// Stands in for a player that did not start with its values, and loses its games by a crash.
std::unique_ptr<Player> forfeiting_player(const std::string& error);

}  // namespace ply
