// What a searcher plugin can get from State on one core: random games, and mcts simulations.

#include <ctime>
#include <exception>
#include <functional>
#include <utility>

#include <fmt/format.h>

#include "game/setup.hpp"
#include "plugin/registry.hpp"

namespace {

class Warner final : public ply::Logger {
 public:
  bool enabled(ply::LogLevel level) const override { return level >= ply::LogLevel::warning; }
  void write(ply::LogLevel level, std::string_view message) override {
    if (enabled(level)) fmt::print(stderr, "{}\n", message);
  }
};

/// Repeats `batch`, which returns how much it did, for a second of processor time.
void measure(std::string_view what, int target, const std::function<std::uint64_t()>& batch) {
  const std::clock_t start = std::clock();
  std::uint64_t done = 0;
  while (std::clock() - start < CLOCKS_PER_SEC) done += batch();
  const std::uint64_t rate = done * CLOCKS_PER_SEC / (std::clock() - start);
  fmt::print("{:<28}{:>9} a second, target {:>6}{}\n", what, rate, target,
             std::cmp_less(rate, target) ? "  MISSED" : "");
}

void measure_playouts(const ply::Game& game, int target) {
  const std::unique_ptr<ply::State> state = ply::set_up(game).start();
  ply::Random random(1);
  const int games = target / 100;
  measure(game.info().name + " playouts", target, [&] {
    for (int played = 0; played < games; ++played) {
      while (!state->outcome()) state->push(state->random_move(random));
      for (std::size_t plies = state->history().size(); plies > 0; --plies) state->pop();
    }
    return games;
  });
}

void measure_simulations(const ply::Registry& registry, const ply::Game& game,
                         const std::string& weights, int target) {
  const std::unique_ptr<ply::State> state = ply::set_up(game).start();
  const std::unique_ptr<ply::Searcher> searcher =
      registry.create("mcts", game, {{"weights", weights}});
  measure(game.info().name + " mcts, " + weights, target, [&] {
    searcher->reset(1);
    return searcher->search(*state, {.nodes = 200'000}, {}, {}).nodes;
  });
}

}  // namespace

int main() try {
  Warner log;
  const ply::Registry registry(ply::libraries_in(ply::plugin_paths({}, log).folders), log);
  measure_playouts(registry.game("chess"), 5'000);
  measure_playouts(registry.game("checkers"), 45'000);
  measure_playouts(registry.game("backgammon"), 6'000);
  measure_playouts(registry.game("connect4"), 700'000);
  for (const char* weights : {"classic", "default"})
    measure_simulations(registry, registry.game("connect4"), weights, 350'000);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
