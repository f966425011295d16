#pragma once

#include "check/inspector.hpp"

namespace ply {

struct CheckReport {
  std::int64_t games = 0;
  std::int64_t positions = 0;
  std::optional<Mistake> mistake{};
  std::vector<std::string> line{};  ///< the shortest found that leads to the mistake, as tokens
};

/// Inspects the first few plies in full, and then `games` seeded random games. All of the game's
/// code runs in a child process, `prepare` included, so a crash or a hang is a finding like any
/// other. An InputError from `prepare` is thrown again here.
CheckReport check_game(const std::function<GameSetup()>& prepare, const Searchers& searchers,
                       std::int64_t games, std::uint64_t seed);

}  // namespace ply
