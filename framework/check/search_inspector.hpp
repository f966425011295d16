#pragma once

#include <plyboard/detail/solver.hpp>
#include <plyboard/search/searcher.hpp>

#include "check/checked_game.hpp"

namespace ply {

/// Runs the members that only a search or the solver calls, and tests the answers by the rules.
class SearchInspector {
 public:
  SearchInspector(const CheckedGame& game, const Searchers& searchers);

  /// `in_turns` is the same position with whole turns as its moves; null in the middle of one.
  MaybeMistake inspect(const State& state, const State* in_turns);

 private:
  MaybeMistake check_exposures(const State& state) const;
  MaybeMistake check_playout_policy(const State& state) const;
  MaybeMistake check_search(const State& state);
  MaybeMistake check_solver(State& state);
  MaybeMistake check_margin(State& state);

  const CheckedGame& game_;
  std::unique_ptr<Searcher> searcher_;
  detail::SharedSolving solving_{detail::SolverTable(1)};
  std::unique_ptr<detail::Solver> solver_;  // null unless the game gives it hints
  Random random_{7};
};

}  // namespace ply
