#pragma once

// What the commands that search have in common.

#include "cli/command.hpp"

namespace ply::cli {

/// `--searcher`, its options and the limits, and then `more`.
std::vector<Flag> search_flags(std::vector<Flag> more = {});

/// Empty for the game's default.
std::string searcher_name(const Invocation& call);
KeyValues searcher_options(const Invocation& call);
std::string weights_from(const Invocation& call);
std::unique_ptr<Searcher> searcher_from(const Invocation& call, const Game& game);

/// Throws InputError if the game is over or waits for dice.
void require_move_to_choose(const State& state);

/// A searcher's option, with its help as a flag's.
OptionSpec as_flag(OptionSpec spec);
/// Null if the command line names none.
std::unique_ptr<detail::Tablebases> tablebases_from(const Invocation& call, const Game& game);

}  // namespace ply::cli
