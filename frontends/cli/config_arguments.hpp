#pragma once

// A config from a file, from flags, or from both: `[CONFIG] [--set KEY=VALUE]... [--player
// SPEC]...`.

#include "cli/command.hpp"

namespace ply::cli {

OptionSpec config_operand();

Flag set_flag(const std::string& examples);

/// `--set` and `--player`, followed by a command's own flags.
std::vector<Flag> with_config_flags(const std::vector<Flag>& own);

/// The file's settings, then each `--player`, then each `--set`. Throws InputError.
Setting keys_from(const Invocation& call);

/// The same for a batch, which needs a game and players.
Setting config_from(const Invocation& call);

}  // namespace ply::cli
