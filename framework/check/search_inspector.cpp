#include "check/search_inspector.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <plyboard/abilities/history.hpp>
#include <plyboard/abilities/margin_hints.hpp>
#include <plyboard/abilities/playouts.hpp>
#include <plyboard/abilities/threats.hpp>
#include <plyboard/base/text.hpp>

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

/// For the mover, by the rules alone. None if that takes more than `budget` positions.
std::optional<double> margin_by_minimax(State& state, int& budget) {
  if (--budget < 0) return std::nullopt;
  const Side mover = state.to_move();
  if (state.outcome())
    return (mover == Side::first ? 1 : -1) * state.ability<ability::Margin>()->of(state);
  std::optional<double> best;
  for (const Move move : state.moves()) {
    state.push(move);
    const std::optional<double> after = margin_by_minimax(state, budget);
    const int sign = state.to_move() == mover ? 1 : -1;
    state.pop();
    if (!after) return std::nullopt;
    best = std::max(best, std::optional(sign * *after));
  }
  return best;
}

}  // namespace

SearchInspector::SearchInspector(const CheckedGame& game, const Searchers& searchers)
    : game_(game), searcher_(searchers.create("alphabeta", *game.setup().game, {{"hash", "1"}})) {
  if (game.has("soonest_win") || game.has("candidate_moves") ||
      game.has(ability::MarginHints::name))
    solver_ = game.setup().game->solver(solving_);
}

MaybeMistake SearchInspector::inspect(const State& state, const State* in_turns) {
  constexpr int one_in = 50;
  if (MaybeMistake found = check_playout_policy(state)) return found;
  if (MaybeMistake found = check_exposures(state)) return found;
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

MaybeMistake SearchInspector::check_exposures(const State& state) const {
  const auto* threats = state.ability<ability::Threats>();
  if (threats == nullptr || state.chance_to_move()) return std::nullopt;
  game_.calling("threats() or exposure()");
  for (const Move move : state.moves()) {
    const auto [before, after] = threats->exposure(state, move);
    if (std::min(before, after) < 0 || std::max(before, after) > Exposure::most)
      return mistake("hints", "exposure() gives {} and {} for {}, and each must be from 0 to {}",
                     before, after, quote(state.notate(move)), Exposure::most);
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
  return state.ability<ability::MarginHints>() != nullptr ? check_margin(state) : std::nullopt;
}

MaybeMistake SearchInspector::check_margin(State& state) {
  game_.calling("the solver, which also calls the members of MarginHints");
  int budget = 2000;
  const std::optional<double> margin = margin_by_minimax(state, budget);
  if (!margin) return std::nullopt;
  const auto parts = static_cast<int>(std::lround(*margin * detail::parts_of_a_point));
  for (const int least : {parts, parts + 1}) {
    const auto answer = solver_->margin_reaches(least, detail::longest_proof);
    if (!answer || answer->bound == parts) continue;
    return mistake(
        "hints",
        "in {} the mover's best margin is {}, and the solver says otherwise; "
        "ordered_moves() must give just what moves() does, and margin_bounds() must hold",
        game_.describe(state), *margin);
  }
  return std::nullopt;
}

}  // namespace ply
