#pragma once

#include <functional>
#include <string>
#include <vector>

#include "support/plugins.hpp"

namespace ply::test {

/// How much work a test does: less where a sanitizer slows everything down.
constexpr int effort([[maybe_unused]] int optimised, [[maybe_unused]] int sanitized) {
#ifdef __SANITIZE_ADDRESS__
  return sanitized;
#else
  return optimised;
#endif
}

/// Visits every position of the random games with seeds below `games`, the last ones included.
/// The visitor must leave the state as it found it.
void along_random_games(const GameSetup& setup, int games,
                        const std::function<void(State&)>& visit);

/// The legal moves in notation.
std::vector<std::string> move_names(const State& state);

/// Why the game is over; empty while it is not.
std::string ending(const State& state);

}  // namespace ply::test
