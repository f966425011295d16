#pragma once

// What the commands that take a GAME have in common.

#include "cli/command.hpp"
#include "game/setup.hpp"

namespace ply::cli {

OptionSpec game_operand(bool required = true);
OptionSpec moves_operand();

/// `--position`, `--variant` and `--option`, and then `more`.
std::vector<Flag> game_flags(std::vector<Flag> more = {});

/// For the commands that draw a board.
Flag letters_flag();

/// The values of a repeated `--flag KEY=VALUE`.
std::vector<Setting> assignments(const Invocation& call, const std::string& flag);

/// Lays the game's operand and flags over `config`, with the default game if neither names one.
void apply_game_arguments(Setting& config, const Invocation& call);

/// `implied` is the game where the command line names none.
GameSetup game_from(const Invocation& call, const std::string& implied = {});
std::unique_ptr<State> after_moves(const GameSetup& game, std::span<const std::string> moves);
/// After the moves on the command line.
std::unique_ptr<State> position_from(const Invocation& call);

}  // namespace ply::cli
