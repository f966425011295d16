#pragma once

#include <plyboard/toolkit/chances.hpp>

namespace ply::toolkit {

/// Judges positions by a game's network, or else by its own evaluation. For one thread at a time.
/// It is quickest where each position is like the one before.
class Evaluator {
 public:
  /// `weights` is a value of weights_option(). Throws InputError.
  Evaluator(const Game& game, const std::string& weights);
  Evaluator(Evaluator&& other) noexcept;
  Evaluator& operator=(Evaluator&& other) noexcept;
  ~Evaluator();

  /// Call this before each search. Throws InputError if a network from a file is for other options.
  void begin(const State& root);
  bool uses_network() const;

  /// In hundredths of the game's unit, for the mover, in a game that is not over. None if there is
  /// nothing to judge by.
  std::optional<double> score(const State& state);
  /// The mover's expected result from -1 to 1, or its expected points in a game with chance. Exact
  /// once the game is over.
  std::optional<double> value(const State& state);
  /// An evaluation is one number, so until the game is over a draw counts as half a win.
  std::optional<Probabilities> probabilities(const State& state);
  /// How promising each of moves() looks, by the value one move ahead. They add up to 1, and are
  /// equal where there is nothing to judge by. Leaves `state` as it was.
  std::vector<double> priors(State& state);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace ply::toolkit
