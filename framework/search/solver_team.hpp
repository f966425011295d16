#pragma once

#include <plyboard/detail/solver.hpp>

#include "search/solve.hpp"

namespace ply {

/// Puts one question at a time to all of the solver's threads, and keeps them to the limits.
class SolverTeam {
 public:
  /// All must outlive this. Throws InputError for a game with chance.
  SolverTeam(const State& state, const SolveLimits& limits, const std::stop_token& stop,
             const SolveProgress& progress);

  /// As those of Solver.
  void set_root(const State& state);
  bool is_near_repetition() const { return solvers_.front()->is_near_repetition(); }
  std::optional<detail::Solver::Answer> wins_within(Side attacker, detail::Distance budget);
  std::optional<detail::Solver::MarginAnswer> margin_reaches(int least, detail::Distance budget);

  /// Questions are given up after this many more nodes, until the next call.
  void allow_nodes(std::optional<std::uint64_t> more);
  /// For a search of another kind: counts its nodes, and tells whether it may go on.
  bool admit(std::uint64_t nodes);
  std::uint64_t nodes() const;
  Duration elapsed() const;

  detail::SharedSolving shared;
  int depth_shown = 0;  ///< Solution::depth, for the progress
  /// Likewise. None once the work has gone on to other positions than the one that was asked about.
  std::optional<MarginRange> margins_shown = MarginRange();

 private:
  template <class Question>
  auto ask(const Question& question);
  bool may_go_on();

  const SolveLimits& limits_;
  const std::stop_token& stop_;
  const SolveProgress& progress_;
  std::vector<std::unique_ptr<detail::Solver>> solvers_;
  Instant start_ = std::chrono::steady_clock::now();
  Duration next_report_;
  std::atomic<std::uint64_t> other_nodes_ = 0;  // than the first solver's
  std::uint64_t most_nodes_ = UINT64_MAX;
  std::atomic<bool> is_answered_ = false;
};

}  // namespace ply
