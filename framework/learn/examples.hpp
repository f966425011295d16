#pragma once

#include <filesystem>
#include <functional>

#include "network/inputs.hpp"

namespace ply {

/// A position as a network learns from it.
struct Example {
  const std::uint16_t* features = nullptr;  ///< the mover's, and then the opponent's
  std::uint16_t own = 0;
  std::uint16_t opposing = 0;
  float target = 0;  ///< for the mover: points with dice, and otherwise from -1 to 1
};

/// The examples from one file of games.
struct Examples {
  std::vector<Example> training{};
  std::vector<Example> held_out{};
  std::vector<std::unique_ptr<const std::vector<std::uint16_t>>> storage{};  ///< of their features
};

/// How the rest of a game sets a position's target: TD(lambda).
struct Hindsight {
  /// Each later score counts this much less than the one before, down to the result.
  double lambda = 0;
  double result_share = 0;  ///< that the result has besides
};

/// In hundredths, what a network's output of 1 stands for.
int network_scale(const Game& game);

struct ExampleSource {
  std::filesystem::path records;
  const GameSetup& game;
  const Inputs& inputs;
  Hindsight hindsight;
  std::size_t most;  ///< reading stops soon after this many
};

/// The quiet positions that a side's move led to, the same with any number of threads.
/// None if `keep_going` said no. Throws InputError.
std::optional<Examples> read_examples(const ExampleSource& source, int threads,
                                      const std::function<bool()>& keep_going);

}  // namespace ply
