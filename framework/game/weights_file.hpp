#pragma once

// Weights as text. docs/formats.md describes it.

#include <plyboard/game/game.hpp>

namespace ply {

/// What open_weights() takes: a path, `default`, or `none` for the untrained ones.
OptionSpec weights_option();

/// Throws InputError with file and line.
Weights open_weights(const std::string& choice, const Game& game);

std::string write_weights(const Weights& weights, const Game& game);

}  // namespace ply
