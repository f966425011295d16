#pragma once

#include "check/mistake.hpp"
#include "network/inputs.hpp"

namespace ply {

/// Looks for mistakes in what a game tells a network.
class FeatureInspector {
 public:
  explicit FeatureInspector(const GameSetup& game) : game_(game) {}

  /// Of the position, and of the changes that `moves` make. Leaves the state as it was.
  std::optional<Mistake> inspect(State& state, MoveSpan moves);

 private:
  std::optional<Mistake> read_declarations(const State& state);
  std::vector<std::uint64_t> listed(const State& state, Side viewer) const;
  std::optional<Mistake> check_change(State& state, Move move, Side viewer) const;

  const GameSetup& game_;
  bool has_read_declarations_ = false;
  std::optional<FeatureSet> set_;
};

}  // namespace ply
