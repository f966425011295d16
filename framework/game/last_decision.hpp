#pragma once

#include <plyboard/game/state.hpp>

namespace ply {

/// A move that a side chose, as the dice did not.
struct Decision {
  std::unique_ptr<State> before;
  Move move;
};

/// The latest one by any of `sides`.
std::optional<Decision> last_decision(const State& state, PerSide<bool> sides = {true, true});

}  // namespace ply
