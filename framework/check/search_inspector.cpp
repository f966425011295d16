#include "check/search_inspector.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/abilities/history.hpp>
#include <plyboard/abilities/playouts.hpp>

namespace ply {

namespace {

constexpr int longest_proof = 3;

/// By the rules alone. None if that takes more than `budget` positions.
std::optional<bool> forces_a_win(State& state, Side side, int plies, int& budget) {
  if (--budget < 0) return std::nullopt;
  if (const std::optional<Outcome> outcome = state.outcome()) return outcome->winner == side;
  if (plies == 0) return false;
  const bool chooses = state.to_move() == side;
  for (const Move move : state.moves()) {
    state.push(move);
    const std::optional<bool> wins = forces_a_win(state, side, plies - 1, budget);
    state.pop();
    if (wins != !chooses) return wins;
  }
  return !chooses;
}

std::optional<bool> forces_a_win(const State& state, Side side, int plies) {
  int budget = 20'000;
  return forces_a_win(*state.clone(), side, plies, budget);
}

}  // namespace

SearchInspector::SearchInspector(const CheckedGame& game, const Searchers& searchers)
    : game_(game), searcher_(searchers.create("alphabeta", *game.setup().game, {{"hash", "1"}})) {
  if (game.has("soonest_win") || game.has("candidate_moves"))
    solver_ = game.setup().game->solver(1);
}

MaybeMistake SearchInspector::inspect(const State& state, const State* in_turns) {
  constexpr int one_in = 50;
  if (MaybeMistake found = check_playout_policy(state)) return found;
  if (in_turns == nullptr) return std::nullopt;
  if (!state.outcome()) {
    if (!state.history().empty() && random_.below(one_in) != 0) return std::nullopt;
    return check_search(game_.steps() != nullptr ? *in_turns : state);
  }
  // Only near the end of a game is there anything to prove.
  if (game_.steps() != nullptr) return std::nullopt;
  const std::unique_ptr<State> earlier = state.clone();
  for (int back = 0; back < longest_proof && !earlier->history().empty(); ++back) {
    earlier->pop();
    if (MaybeMistake found = back == 1 ? check_search(*earlier) : std::nullopt) return found;
    if (MaybeMistake found = solver_ ? check_solver(*earlier) : std::nullopt) return found;
  }
  return std::nullopt;
}

MaybeMistake SearchInspector::check_playout_policy(const State& state) const {
  const auto* policy = state.ability<ability::PlayoutPolicy>();
  if (policy == nullptr || state.chance_to_move() || state.outcome()) return std::nullopt;
  game_.calling("playout_moves()");
  MoveList chosen;
  policy->moves(state, chosen);
  // A playout knows nothing of superko.
  const auto* superko = state.ability<ability::Superko>();
  std::unique_ptr<State> bare =
      superko != nullptr ? superko->without_history(state) : state.clone();
  if (superko != nullptr && game_.steps() != nullptr) bare = game_.steps()->in_steps(*bare, {});
  const auto is_legal = [&](Move move) { return std::ranges::count(bare->moves(), move) > 0; };
  if (std::ranges::all_of(chosen, is_legal)) return std::nullopt;
  return mistake("hints", "in {} playout_moves() lists a move that moves() does not",
                 game_.describe(state));
}

MaybeMistake SearchInspector::check_search(const State& state) {
  if (state.chance_to_move() || state.outcome()) return std::nullopt;
  game_.calling("a search, which also calls evaluate() and the hints");
  // What it learnt on another line may rest on counters and repetitions that this one lacks.
  searcher_->reset(0);
  const SearchReport report = searcher_->search(state, {.depth = 3, .nodes = 1000}, {}, {});
  const Line& line = report.lines.front();
  if (game_.steps() != nullptr) return std::nullopt;
  const std::unique_ptr<State> ahead = state.clone();
  for (const Move move : line.moves) {
    if (ahead->chance_to_move()) break;
    if (std::ranges::count(ahead->moves(), move) == 0) {
      return mistake("hints",
                     "in {} a search plays a move that moves() does not list; noisy_moves(), "
                     "quiet_moves() and is_legal() must agree with it",
                     game_.describe(*ahead));
    }
    ahead->push(move);
  }
  const int plies = std::abs(line.score.mate.value_or(0));
  // An iteration that was cut short has not tried every defence.
  if (plies == 0 || plies > std::min(report.depth, longest_proof) || state.game().has_chance())
    return std::nullopt;
  const Side winner = line.score.mate > 0 ? state.to_move() : opponent(state.to_move());
  if (forces_a_win(state, winner, plies) != false) return std::nullopt;
  return mistake("hints",
                 "in {} a search sees {} win within {} plies, which the rules do not bear out; "
                 "noisy_moves() and quiet_moves() must together give just what moves() does",
                 game_.describe(state), game_.name_of(winner), plies);
}

MaybeMistake SearchInspector::check_solver(State& state) {
  game_.calling("the solver, which also calls soonest_win() and candidate_moves()");
  solver_->set_root(state, [] { return true; });
  for (const Side side : both_sides) {
    const std::optional<bool> wins = forces_a_win(state, side, longest_proof);
    if (!wins) continue;
    const auto answer = solver_->wins_within(side, longest_proof);
    if (!answer || (answer->distance <= longest_proof) == *wins) continue;
    return mistake(
        "hints",
        "in {} {} {} force a win within {} plies, and the solver says otherwise; "
        "soonest_win() must not be too late, and candidate_moves() must keep a best move",
        game_.describe(state), game_.name_of(side), std::string(*wins ? "can" : "cannot"),
        longest_proof);
  }
  return std::nullopt;
}

}  // namespace ply
