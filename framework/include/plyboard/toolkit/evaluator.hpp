#pragma once

#include <plyboard/abilities/stakes.hpp>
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
  /// Whether that network has learnt which moves are promising, which makes priors() quick.
  bool has_policy() const;
  /// What the network's training run found best for an option of `mcts`, if it tried that.
  std::optional<double> trained_setting(const std::string& option) const;

  /// In hundredths of the game's unit, for the mover, in a game that is not over. None if there is
  /// nothing to judge by.
  std::optional<double> score(const State& state);
  /// The mover's expected result from -1 to 1, or its expected points in a game with chance. Exact
  /// once the game is over.
  std::optional<double> value(const State& state);
  /// Unless a network has learnt how likely a draw is, one counts as half a win until the end.
  std::optional<Probabilities> probabilities(const State& state);
  /// For a game with Stakes. With those, a score and a value are in points at the present stake.
  Odds odds(const State& state);
  /// The mover's expected lead at the end, if the game has a margin and a network has learnt it.
  std::optional<double> margin(const State& state);
  /// How promising each of moves() looks: by a network's policy, or else by the value one move
  /// ahead. They add up to 1, and are equal where there is nothing to judge by. A policy knows
  /// steps, so in a game with those it needs a Stepwise state. Leaves `state` as it was.
  std::vector<double> priors(State& state);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace ply::toolkit
