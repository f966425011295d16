#pragma once

// Changes to a config from the command line. Each value keeps its flag as its place, for messages.

#include "base/setting.hpp"

namespace ply {

/// For `--player SPEC`: adds a player at the end of the list.
void append_player(Setting& root, std::string_view spec);

/// For `--set KEY=VALUE`, where the key is a path such as `match.games` or `players.2.nodes`.
/// A value that starts with a bracket or a quote is YAML, and no value removes the key.
/// Throws InputError for a path that cannot exist; unknown keys are left to the config's reader.
void apply_override(Setting& root, std::string_view assignment);

}  // namespace ply
