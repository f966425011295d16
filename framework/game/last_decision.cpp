#include "game/last_decision.hpp"

namespace ply {

std::optional<Decision> last_decision(const State& state, PerSide<bool> sides) {
  std::unique_ptr<State> past = state.clone();
  while (!past->history().empty()) {
    const Move last = past->history().back();
    past->pop();
    if (sides[past->to_move()] && !past->chance_to_move()) return Decision{std::move(past), last};
  }
  return std::nullopt;
}

}  // namespace ply
