#pragma once

#include "check/checked_game.hpp"
#include "network/inputs.hpp"

namespace ply {

/// Looks for mistakes in what a game tells a network.
class FeatureInspector {
 public:
  explicit FeatureInspector(const CheckedGame& game) : game_(game) {}

  MaybeMistake inspect(State& state);
  /// What only shows over all the positions inspected.
  MaybeMistake conclude() const;

 private:
  MaybeMistake read_declarations(const State& state);
  std::vector<std::uint64_t> listed(const State& state, Side viewer) const;
  MaybeMistake check_joint(const State& state) const;
  MaybeMistake check_change(State& state, Move move, Side viewer) const;

  const CheckedGame& game_;
  bool has_read_declarations_ = false;
  std::optional<FeatureSet> set_;
  int with_owned_pieces_ = 0;  // positions, until the viewers have differed
  bool viewers_have_differed_ = false;
  Random random_{4};
};

}  // namespace ply
