#pragma once

#include <functional>
#include <unordered_map>

#include <plyboard/search/searcher.hpp>

#include "check/feature_inspector.hpp"

namespace ply {

/// Looks for an author's usual mistakes, one position at a time.
class Inspector {
 public:
  /// `calling` is told which of the game's members is about to run, in case it never returns.
  Inspector(const GameSetup& game, const Searchers& searchers,
            std::function<void(std::string_view)> calling);

  /// Leaves the state as it was, unless the game throws.
  std::optional<Mistake> inspect(State& state);

 private:
  using Check = std::optional<Mistake>;

  Check check_moves(State& state);
  Check check_spellings(State& state);
  Check check_text(State& state);
  Check check_successors(State& state);
  Check check_hash(State& state);
  Check check_paths(State& state);
  Check check_features(State& state);
  Check check_search(State& state);

  /// A few of the moves, for checks that are too slow for all.
  std::vector<Move> sample(MoveSpan moves);

  struct Seen {
    std::size_t appearance;
    std::string text;
  };

  const GameSetup& game_;
  std::function<void(std::string_view)> calling_;
  std::unique_ptr<Searcher> searcher_;
  FeatureInspector features_;
  std::unordered_map<std::uint64_t, Seen> seen_;
  std::optional<std::size_t> cell_count_;
  Random random_{0};
};

}  // namespace ply
