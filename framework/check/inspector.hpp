#pragma once

#include "check/evaluation_inspector.hpp"
#include "check/feature_inspector.hpp"
#include "check/hash_inspector.hpp"
#include "check/history_inspector.hpp"
#include "check/search_inspector.hpp"
#include "check/spelling_inspector.hpp"
#include "check/symmetry_inspector.hpp"
#include "check/view_inspector.hpp"

namespace ply {

/// Looks for an author's usual mistakes, along lines of play. A finding must be one that no sound
/// game can give.
class Inspector {
 public:
  Inspector(const CheckedGame& game, const Searchers& searchers);

  /// To be told of each line's start, and of the position after each of its moves.
  void follow(const State& state);
  /// Leaves the state as it was, unless the game throws.
  MaybeMistake inspect(State& state);
  /// What only shows over many positions, once all have been inspected.
  MaybeMistake conclude(Random random);

 private:
  MaybeMistake check_moves(const State& state) const;
  MaybeMistake check_ending(const State& state) const;
  MaybeMistake check_steps(State& state) const;
  MaybeMistake check_that_turns_end(State& state) const;
  MaybeMistake check_text(const State& state, const State& parsed) const;
  MaybeMistake check_repeatability(const State& state, std::uint64_t hash_before) const;

  const CheckedGame& game_;
  TextSplicer splicer_;
  SpellingInspector spellings_;
  HashInspector hashes_;
  ViewInspector views_;
  FeatureInspector features_;
  SymmetryInspector symmetries_;
  HistoryInspector history_;
  EvaluationInspector evaluation_;
  SearchInspector search_;
  PerSide<std::int64_t> turns_;  // the positions inspected, by their mover
};

}  // namespace ply
