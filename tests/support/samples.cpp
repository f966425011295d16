#include "support/samples.hpp"

namespace ply::test {

void along_random_games(const GameSetup& setup, int games,
                        const std::function<void(State&)>& visit) {
  for (int seed = 0; seed < games; ++seed) {
    const std::unique_ptr<State> state = setup.start(seed);
    Random random(seed);
    visit(*state);
    while (!state->outcome()) {
      state->push(state->random_move(random));
      visit(*state);
    }
  }
}

std::vector<std::string> move_names(const State& state) {
  std::vector<std::string> names;
  for (const Move move : state.moves()) names.push_back(state.notate(move));
  return names;
}

std::string ending(const State& state) {
  return std::string(state.outcome().value_or(Outcome{}).reason);
}

}  // namespace ply::test
