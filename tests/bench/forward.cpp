// A network's vector passes beside the scalar one, on the positions that a search of chess meets.

#include "network/forward.hpp"

#include <ctime>
#include <exception>

#include <fmt/format.h>

#include "network/model.hpp"
#include "support/plugins.hpp"

namespace {

using ply::detail::Network;

/// Every child of each position in some random games.
std::vector<std::vector<std::uint64_t>> features_to_try(const ply::GameSetup& game,
                                                        const ply::Inputs& inputs) {
  constexpr std::size_t wanted = 5000;
  std::vector<std::vector<std::uint64_t>> all;
  ply::Random random(1);
  for (auto state = game.start(); all.size() < wanted; state->push(state->random_move(random))) {
    if (state->outcome()) state = game.start();
    for (const ply::Move move : state->moves()) {
      state->push(move);
      inputs.list(*state, all.emplace_back(2 * ply::Features::words_for(inputs.features.size)));
      state->pop();
    }
  }
  return all;
}

double passes_a_second(ply::detail::Forward pass, const Network& network,
                       const std::vector<std::vector<std::uint64_t>>& positions) {
  ply::detail::Sums sums(network);
  const std::clock_t start = std::clock();
  double done = 0;
  while (std::clock() - start < CLOCKS_PER_SEC) {
    for (const auto& words : positions) pass(network, sums, words.data(), ply::Side::first);
    done += static_cast<double>(positions.size());
  }
  return done * CLOCKS_PER_SEC / static_cast<double>(std::clock() - start);
}

}  // namespace

int main() try {
  const ply::GameSetup game = ply::test::setup_of("chess");
  const ply::Model model("default", *game.game);
  const Network* network = model.network_for(*game.start());
  if (network == nullptr) throw std::runtime_error("chess has no network");
  const auto positions = features_to_try(game, network->inputs());
  const double scalar = passes_a_second(ply::detail::scalar_forward, *network, positions);
  fmt::print("width {}; the target is 4 times the scalar pass\n{:<10}{:6.2f} M/s\n",
             network->layout().width, "scalar", scalar / 1e6);
  for (const auto& [name, pass, extensions] : ply::detail::forward_passes()) {
    const double rate = passes_a_second(pass, *network, positions);
    fmt::print("{:<10}{:6.2f} M/s, {:.1f} times\n", name, rate / 1e6, rate / scalar);
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
