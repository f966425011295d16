#pragma once

// Settings that searchers, the computer player and commands have in common.

#include <plyboard/game/game.hpp>
#include <plyboard/toolkit/options.hpp>

namespace ply {

using toolkit::hash_option;
using toolkit::threads_option;
using toolkit::with_fallback;

OptionSpec tablebases_option();

/// What the game leaves out of the `tablebases` among a searcher's options, such as a missing
/// folder. A searcher has no way to say so itself. Throws InputError if the tables were made with
/// other `game_options`.
Warnings tablebase_warnings(const Game& game, const KeyValues& searcher_options,
                            const Options* game_options = nullptr);

}  // namespace ply
