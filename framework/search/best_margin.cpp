#include "search/best_margin.hpp"

#include <plyboard/abilities/margin.hpp>
#include <plyboard/detail/network_evaluator.hpp>

#include "search/quickest_win.hpp"

namespace ply {

namespace {

int first_guess(const SolverTeam& team, const State& state) {
  if (team.shared.network == nullptr) return 0;
  detail::NetworkEvaluator network(*team.shared.network);
  network.reset(state);
  return network.evaluate(state) * detail::parts_of_a_point / 100;
}

detail::Distance margin_budget(const State& state) {
  return std::min(plies_left_in(state), detail::longest_proof);
}

// A bound is rounded, and does not say who wins. The end of a best line gives both.
std::optional<ExactValue> play_out(SolverTeam& team, const State& state, Move first, int margin) {
  const std::unique_ptr<State> line = state.clone();
  for (line->push(first); !line->outcome();) {
    team.set_root(*line);
    const auto answer = team.margin_reaches(line->to_move() == state.to_move() ? margin : -margin,
                                            margin_budget(*line));
    if (!answer) return std::nullopt;
    line->push(answer->move);
  }
  ExactValue end = final_value_for(state.to_move(), *line);
  if (end.plies) end.plies = line->history().size() - state.history().size();
  return end;
}

}  // namespace

ExactValue final_value_for(Side side, const State& ended) {
  ExactValue value{.verdict = verdict_of(prospect_of(ended.outcome().value(), side))};
  if (value.verdict != Verdict::draw) value.plies = 0;
  if (const auto* margin = ended.ability<ability::Margin>()) {
    const PerSide<double> scores = margin->scores(ended);
    value.margin = scores[side] - scores[opponent(side)];
  }
  return value;
}

// MTD: questions of yes or no close in on the margin, and each starts from what the table has kept.
Solution find_best_margin(SolverTeam& team, const State& state) {
  team.set_root(state);
  int low = -detail::widest_margin;
  int high = detail::widest_margin;
  Solution solution;
  Move best = state.moves().front();
  int least = first_guess(team, state);
  for (int asked = 0; low < high; ++asked) {
    const auto answer = team.margin_reaches(least, margin_budget(state));
    if (!answer) break;
    const bool reaches = answer->bound >= least;
    (reaches ? low : high) = answer->bound;
    if (reaches) best = answer->move;
    if (std::optional<MarginRange>& shown = team.margins_shown)
      (reaches ? shown->at_least : shown->at_most) = 1.0 * answer->bound / detail::parts_of_a_point;
    // The guess is usually near, and a question far from the margin is cheap.
    constexpr int small_steps = 6;
    const int stride = 1 << std::clamp(asked - small_steps, 0, 15);
    const int middle = low + (high - low + 1) / 2;
    least = reaches ? std::min(low + stride, middle) : std::max(high + 1 - stride, middle);
  }
  if (low > 0 || high < 0 || low >= high) {
    solution.verdict = low > 0 ? Verdict::win : high < 0 ? Verdict::loss : Verdict::draw;
    solution.move = best;
  }
  if (const auto end = low >= high ? play_out(team, state, best, low) : std::nullopt)
    static_cast<ExactValue&>(solution) = *end;
  return solution;
}

}  // namespace ply
