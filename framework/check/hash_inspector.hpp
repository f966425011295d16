#pragma once

#include "check/text_splicer.hpp"

namespace ply {

/// Looks for different positions that have one hash.
class HashInspector {
 public:
  HashInspector(const CheckedGame& game, TextSplicer& splicer) : game_(game), splicer_(splicer) {}

  MaybeMistake inspect(State& state);

 private:
  MaybeMistake check_successors(State& state) const;
  MaybeMistake check_earlier_positions(const State& state);
  MaybeMistake check_step(const State& state);
  MaybeMistake check_mover(const State& state);
  MaybeMistake check_other_fields(const State& state);
  /// Plays the same moves in both, and says how they come to differ.
  std::optional<std::string> play_until_they_differ(State& one, const TextSplicer::Twin& twin);

  struct Seen {
    std::uint64_t appearance;
    std::string description;
  };

  const CheckedGame& game_;
  TextSplicer& splicer_;
  std::unordered_map<std::uint64_t, Seen> seen_;
  bool mover_has_counted_ = false;
  int movers_ignored_ = 0;
  std::int64_t moves_to_spend_ = 0;  // on playing twins out
  Random random_{2};
};

}  // namespace ply
