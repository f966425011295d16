#pragma once

#include "learn/examples.hpp"
#include "learn/packed_games.hpp"
#include "network/cell_features.hpp"

namespace ply {

/// A position as a network learns from it.
struct NetworkExample {
  using Input = std::uint16_t;

  const Input* features = nullptr;  ///< the mover's, and then the opponent's
  std::uint16_t own = 0;
  std::uint16_t opposing = 0;
  float target = 0;  ///< for the mover: points with dice, and otherwise from -1 to 1
};

/// A position's target is the lambda-return of TD(lambda): its search score, blended with the
/// scores that came after it and with the game's result.
struct TargetSettings {
  /// Each later score counts this much less than the one before, down to the result.
  double lambda = 0;
  double result_share = 0;  ///< that the result has besides
  double margin_share = 0;  ///< of the result, in a game that ends with a score
};

/// In hundredths, what a network's output of 1 stands for.
int network_scale(const Game& game);

/// Takes a game's quiet positions that a side's move led to. For one thread.
class NetworkExampleMaker {
 public:
  /// Both must outlive this.
  NetworkExampleMaker(const GameSetup& game, const Inputs& inputs);

  /// Throws InputError.
  void add(const PackedGame& game, TargetSettings settings, bool is_held_out,
           Examples<NetworkExample>& examples);

 private:
  NetworkExample example_of(const State& state, double target, Examples<NetworkExample>& owner);
  std::uint16_t append_features(Side side);

  const GameSetup& game_;
  const Inputs& inputs_;
  std::optional<detail::CellFeatures> cells_;
  std::vector<std::uint64_t> words_;
  std::vector<std::uint16_t> features_;
};

}  // namespace ply
