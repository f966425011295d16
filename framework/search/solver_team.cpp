#include "search/solver_team.hpp"

#include <future>

#include <plyboard/base/error.hpp>
#include <plyboard/detail/network_evaluator.hpp>

namespace ply {

namespace {

constexpr Duration report_interval = std::chrono::milliseconds(250);
// Other threads need the table at its full size, which takes about as long to clear.
constexpr std::uint64_t nodes_before_helpers = 500'000;
constexpr std::size_t busy_moves = 1 << 14;

}  // namespace

SolverTeam::SolverTeam(const State& state, const SolveLimits& limits, const std::stop_token& stop,
                       const SolveProgress& progress)
    : shared{.table = detail::SolverTable(limits.mebibytes),
             .network = limits.network ? *limits.network : detail::default_network_for(state),
             .tablebases = limits.tablebases},
      limits_(limits),
      stop_(stop),
      progress_(progress),
      next_report_(report_interval) {
  while (std::ssize(solvers_) < limits.threads) solvers_.push_back(state.game().solver(shared));
  if (!solvers_.front()) {
    throw InputError(state.game().info().name +
                     " has dice or other chance, so no result can be forced; try 'analyze'");
  }
  start_ = std::chrono::steady_clock::now();
}

void SolverTeam::set_root(const State& state) {
  solvers_.front()->set_root(state, [this] {
    const bool wants_helpers =
        solvers_.size() > 1 && shared.busy.empty() && nodes() >= nodes_before_helpers;
    return may_go_on() && !is_answered_ && !wants_helpers;
  });
  for (const auto& helper : std::span(solvers_).subspan(1)) {
    helper->set_root(state, [this] {
      other_nodes_ += detail::Solver::poll_interval;
      return !is_answered_;
    });
  }
}

// All search the same tree, and the first to finish has the answer.
template <class Question>
auto SolverTeam::ask(const Question& question) {
  using Answer = decltype(question(*solvers_.front()));
  if (!may_go_on()) return Answer();
  is_answered_ = false;
  if (shared.busy.empty()) {
    const Answer alone = question(*solvers_.front());
    if (alone || solvers_.size() == 1 || nodes() < nodes_before_helpers || !may_go_on())
      return alone;
    shared.table.grow_in_full();
    shared.busy = decltype(shared.busy)(busy_moves);
  }
  const auto answer_of = [&](detail::Solver& solver) {
    const auto end_question = [this](const void* /*unused*/) { is_answered_ = true; };
    const std::unique_ptr<const void, decltype(end_question)> on_leaving(this, end_question);
    return question(solver);
  };
  std::vector<std::future<Answer>> helpers;
  for (const auto& helper : std::span(solvers_).subspan(1))
    helpers.push_back(std::async(std::launch::async, answer_of, std::ref(*helper)));
  Answer answer = answer_of(*solvers_.front());
  for (std::future<Answer>& helper : helpers) {
    if (const Answer found = helper.get(); !answer) answer = found;
  }
  return answer;
}

std::optional<detail::Solver::Answer> SolverTeam::wins_within(Side attacker,
                                                              detail::Distance budget) {
  return ask([&](detail::Solver& solver) { return solver.wins_within(attacker, budget); });
}

std::optional<detail::Solver::MarginAnswer> SolverTeam::margin_reaches(int least,
                                                                       detail::Distance budget) {
  return ask([&](detail::Solver& solver) { return solver.margin_reaches(least, budget); });
}

void SolverTeam::allow_nodes(std::optional<std::uint64_t> more) {
  most_nodes_ = more ? nodes() + *more : UINT64_MAX;
}

bool SolverTeam::admit(std::uint64_t nodes) {
  other_nodes_ += nodes;
  return may_go_on();
}

std::uint64_t SolverTeam::nodes() const { return solvers_.front()->nodes() + other_nodes_; }

Duration SolverTeam::elapsed() const {
  return std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - start_);
}

bool SolverTeam::may_go_on() {
  const Duration now = elapsed();
  if (progress_ && now >= next_report_) {
    next_report_ = now + report_interval;
    Solution so_far;
    so_far.depth = depth_shown;
    so_far.margins = margins_shown.value_or(MarginRange());
    so_far.nodes = nodes();
    so_far.elapsed = now;
    progress_(so_far);
  }
  return !stop_.stop_requested() &&
         nodes() < std::min(most_nodes_, limits_.nodes.value_or(UINT64_MAX)) &&
         (!limits_.time || now < *limits_.time);
}

}  // namespace ply
