#include "search/solve.hpp"

#include <algorithm>
#include <cmath>

#include <plyboard/detail/tablebases.hpp>

#include "search/best_margin.hpp"
#include "search/proof_numbers.hpp"
#include "search/quickest_win.hpp"

namespace ply {

namespace {

/// Solves positions of one game, and keeps what it has proved from one to the next.
class Solving {
 public:
  Solving(SolverTeam& team, const SolveLimits& limits) : team_(team), limits_(limits) {}

  Solution solve(const State& state) {
    Solution solution;
    if (state.outcome()) {
      static_cast<ExactValue&>(solution) = final_value_for(state.to_move(), state);
      return solution;
    }
    const std::optional<TableVerdict> known =
        limits_.tablebases != nullptr ? limits_.tablebases->judge(state) : std::nullopt;
    const auto* hints = state.ability<ability::MarginHints>();
    team_.allow_nodes(hints != nullptr ? nodes_for_a_first_look(hints->moves_left(state))
                                       : std::nullopt);
    const std::uint64_t nodes_before = team_.nodes();
    solution = find_verdict(state, known);
    if (known) solution.table = known->prospect;
    if (state.ability<ability::Margin>() == nullptr || limits_.by_proof_numbers) return solution;
    if (solution.verdict != Verdict::unknown) {
      add_margin(solution, state, team_.nodes() - nodes_before);
    } else if (hints != nullptr) {
      team_.allow_nodes(std::nullopt);
      const int depth = solution.depth;
      solution = find_best_margin(team_, state);
      solution.depth = depth;
    }
    return solution;
  }

 private:
  // The quickest win costs several times as much as the margin, so it is sought only where both are
  // cheap, or for as long as is not noticed beside the margin.
  std::optional<std::uint64_t> nodes_for_a_first_look(int moves_left) const {
    constexpr int few_moves = 12;
    constexpr double most_nodes = 20e6;
    if (!limits_.seeks_quickest_win) return 0;
    if (moves_left <= few_moves) return std::nullopt;
    return std::min(most_nodes, std::pow(2.4, moves_left) / 1000);
  }

  Solution find_verdict(const State& state, const std::optional<TableVerdict>& known) {
    team_.set_root(state);
    // Tables know nothing of the game so far, which can take a win away.
    const bool trusts_wins = limits_.tablebases != nullptr && !team_.is_near_repetition();
    Solution solution;
    if (known && !known->moves.empty() && (known->prospect == Prospect::draw || trusts_wins) &&
        known->distance.value_or(0) <= plies_left_in(state)) {
      solution.verdict = verdict_of(known->prospect);
      solution.move = known->moves.front();
      if (known->distance_is_to_end) solution.plies = known->distance;
    } else if (limits_.by_proof_numbers) {
      return prove_by_numbers(team_, state, limits_.mebibytes);
    } else {
      team_.shared.takes_table_wins = trusts_wins;
      solution = find_quickest_win(team_, state);
      team_.shared.takes_table_wins = false;
      if (!team_.shared.took_table_win) return solution;
      solution.plies.reset();
    }
    if (!solution.plies && (solution.verdict == Verdict::win || solution.verdict == Verdict::loss))
      look_for_the_end(solution, state);
    return solution;
  }

  // Tables say who wins, and a short search may add how soon.
  void look_for_the_end(Solution& solution, const State& state) {
    constexpr std::uint64_t nodes = 300'000;
    team_.allow_nodes(nodes);
    const Solution found = find_quickest_win(team_, state);
    if (found.plies) solution = found;
  }

  // A win can be near while the best margin is out of reach, so the work is bounded.
  void add_margin(Solution& solution, const State& state, std::uint64_t nodes_for_verdict) {
    constexpr std::uint64_t times_the_verdict = 20;
    constexpr std::uint64_t least_nodes = 20'000'000;
    team_.allow_nodes(nodes_for_verdict * times_the_verdict + least_nodes);
    const Solution best = find_best_margin(team_, state);
    if (!best.margin) return;
    solution.margin = best.margin;
    solution.move = best.move;
  }

  SolverTeam& team_;
  const SolveLimits& limits_;
};

ExactValue before_the_move(ExactValue value, bool same_mover) {
  if (value.plies) ++*value.plies;
  if (same_mover) return value;
  if (value.margin) value.margin = 0 - *value.margin;
  if (value.verdict == Verdict::win || value.verdict == Verdict::loss)
    value.verdict = value.verdict == Verdict::win ? Verdict::loss : Verdict::win;
  return value;
}

auto merit_of(const ExactValue& value) {
  const int sign = value.verdict == Verdict::win ? 1 : value.verdict == Verdict::loss ? -1 : 0;
  const int standing = value.verdict == Verdict::unknown ? -1 : 2 * sign;
  return std::tuple(standing, value.margin, -sign * value.plies.value_or(detail::never));
}

std::vector<std::pair<Move, ExactValue>> solve_every_move(Solving& solving, const State& state,
                                                          const Solution& root) {
  std::vector<std::pair<Move, ExactValue>> moves;
  const std::unique_ptr<State> next = state.clone();
  for (const Move move : state.moves()) {
    next->push(move);
    ExactValue value = before_the_move(solving.solve(*next), next->to_move() == state.to_move());
    // Once time has run out, what was proved of the position still holds for some of its moves.
    if (value.verdict == Verdict::unknown && move == root.move)
      value = static_cast<const ExactValue&>(root);
    if (root.verdict == Verdict::loss) value.verdict = Verdict::loss;
    moves.emplace(move == root.move ? moves.begin() : moves.end(), move, value);
    next->pop();
  }
  std::ranges::stable_sort(moves, std::greater{},
                           [](const auto& move) { return merit_of(move.second); });
  return moves;
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  constexpr std::array names{"unknown", "win", "draw", "loss"};
  return names.at(static_cast<std::size_t>(verdict));
}

Solution solve(const State& state, const SolveLimits& limits, const std::stop_token& stop,
               const SolveProgress& progress) {
  SolverTeam team(state, limits, stop, progress);
  Solving solving(team, limits);
  Solution solution = solving.solve(state);
  team.margins_shown.reset();
  if (limits.every_move && !state.outcome())
    solution.moves = solve_every_move(solving, state, solution);
  solution.nodes = team.nodes();
  solution.elapsed = team.elapsed();
  return solution;
}

}  // namespace ply
