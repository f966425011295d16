#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <plyboard/game/move.hpp>

namespace ply {

/// What a search found out about one position of its tree, for `plyboard train` to learn from.
struct Finding {
  enum class Bound : std::uint8_t { exact, at_least, at_most };

  struct Choice {
    Move move{};
    std::uint32_t visits = 1;  ///< 0 for a move that was only found to be good enough
  };

  /// From the position that was searched; in a game with steps, step by step.
  std::vector<Move> path{};
  /// The mover's expected result from -1 to 1, or its expected points in a game with chance.
  double value = 0;
  Bound bound = Bound::exact;
  /// The moves that the search favoured there, if any.
  std::vector<Choice> choices{};
};

}  // namespace ply
