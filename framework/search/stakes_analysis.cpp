#include "search/stakes_analysis.hpp"

#include <cmath>

#include <fmt/format.h>

namespace ply {

namespace {

double equity_of(const Line& line) { return (line.score.hundredths + line.fraction) / 100; }

std::unique_ptr<State> state_after(const State& state, std::initializer_list<Move> moves) {
  std::unique_ptr<State> next = state.clone();
  for (const Move move : moves) next->push(move);
  return next;
}

std::vector<Outlook> outlooks_of(const State& state, const SearchReport& report, int turns,
                                 const std::string& weights) {
  StakesJudge judge(state, weights);
  std::vector<Outlook> lines;
  for (const Line& line : report.lines) {
    const Move move = line.moves.front();
    const std::unique_ptr<State> next =
        judge.stakes().decides_stake(state) ? state.clone() : state_after(state, {move});
    lines.push_back({move, equity_of(line), judge.odds_after(turns, *next)});
  }
  return lines;
}

/// The side that is on roll has a choice, or has raised the stake and awaits an answer.
bool is_before_raise(const State& state) {
  return state.ability<ability::Stakes>()->roller(state) == state.to_move();
}

/// The position before the raise, which a position that was set up may lack.
std::unique_ptr<State> before_raise(const State& state) {
  if (!is_before_raise(state) && state.history().empty()) return nullptr;
  std::unique_ptr<State> before = state.clone();
  if (!is_before_raise(state)) before->pop();
  return before;
}

std::string advice_of(const StakeEquities& stake) {
  std::string answer = stake.accepted <= stake.declined ? "take" : "drop";
  if (std::isnan(stake.kept)) return answer;
  if (std::min(stake.accepted, stake.declined) > stake.kept) return "double, " + answer;
  return (stake.kept > stake.declined ? "too good to double, " : "no double, ") + answer;
}

}  // namespace

StakesAnalysis StakesAnalysis::so_far(const State& state, const SearchReport& report) {
  return {outlooks_of(state, report, 0, "default")};
}

StakesAnalysis StakesAnalysis::of(const State& state, const SearchReport& report,
                                  Searcher& searcher, const std::string& weights) {
  // Each further turn takes twenty times as long.
  constexpr int most_turns = 2;
  constexpr int deepest = 3;
  const ability::Stakes& stakes = *state.ability<ability::Stakes>();
  const bool is_on_stake = stakes.decides_stake(state);
  const int turns = std::min(report.depth - (is_on_stake ? 0 : 1), most_turns);
  StakesAnalysis analysis{outlooks_of(state, report, turns, weights)};
  if (!is_on_stake) return analysis;

  const auto equity_after = [&](const State& position, Move only) {
    const auto known = std::ranges::find(analysis.lines, only, &Outlook::move);
    if (known != analysis.lines.end()) return known->equity;
    const SearchLimits limits{.depth = std::clamp(report.depth, 1, deepest), .only = {only}};
    return equity_of(searcher.search(position, limits, {}, {}).lines.front());
  };
  const StakeTerms& terms = stakes.terms();
  const std::unique_ptr<State> before = before_raise(state);
  const std::unique_ptr<State> raised =
      is_before_raise(state) ? state_after(state, {terms.raise}) : state.clone();
  // A raise that would be accepted is worth just what the acceptance is.
  const auto raise = std::ranges::find(analysis.lines, terms.raise, &Outlook::move);
  const bool is_known = raise != analysis.lines.end() && raise->equity < 1;
  analysis.stake = {.kept = before ? equity_after(*before, terms.keep) : NAN,
                    .accepted = is_known ? raise->equity : -equity_after(*raised, terms.accept)};
  return analysis;
}

bool StakesAnalysis::roll_out(const State& state, const RolloutSettings& settings,
                              const std::stop_token& stop,
                              const std::function<void(double)>& progress) {
  const ability::Stakes& stakes = *state.ability<ability::Stakes>();
  const StakeTerms& terms = stakes.terms();
  const EquityScale scale = stakes.scale(state);
  StakesAnalysis rolled = *this;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    Outlook& line = rolled.lines[at];
    if (line.move == terms.decline) continue;
    const bool is_raise = line.move == terms.raise;
    const Rollout rollout = ply::roll_out(
        *(is_raise ? state_after(state, {terms.raise, terms.accept})
                   : state_after(state, {line.move})),
        settings, stop, [&](std::int64_t games) {
          progress((static_cast<double>(at) +
                    static_cast<double>(games) / static_cast<double>(settings.games)) /
                   static_cast<double>(lines.size()));
        });
    if (rollout.games < settings.games) return false;
    line = {line.move,
            scale.equity(rollout.mean.worth, state.to_move()),
            rollout.mean.odds,
            rollout.games,
            2 * rollout.worth_error / (scale.plain_win - scale.plain_loss),
            rollout.wins_error};
    if (!rolled.stake) continue;
    (line.move == terms.keep ? rolled.stake->kept : rolled.stake->accepted) =
        line.move == terms.accept ? -line.equity : line.equity;
    if (is_raise) line.equity = std::min(line.equity, rolled.stake->declined);
  }
  std::ranges::stable_sort(rolled.lines, std::greater{}, &Outlook::equity);
  *this = std::move(rolled);
  return true;
}

std::string StakesAnalysis::text(const State& state) const {
  const auto& grades = state.ability<ability::Stakes>()->terms().grades;
  const Side mover = state.to_move();
  const std::int64_t games = std::ranges::max(lines, {}, &Outlook::games).games;
  std::size_t width = 4;
  for (const Outlook& line : lines) width = std::max(width, state.notate(line.move).size());
  std::string all = fmt::format("  {:<{}}  {:>7}{}  {:>6} {:>6} {:>10}  {:>6} {:>6} {:>10}\n",
                                "move", width, "equity", games > 0 ? "    error" : "", "win",
                                grades[1], grades[2], "lose", grades[1], grades[2]);
  for (const Outlook& line : lines) {
    all += fmt::format("  {:<{}}  {:+7.3f}", state.notate(line.move), width, line.equity);
    if (games > 0) all += fmt::format("  {:7.3f}", line.equity_error);
    for (const Side side : {mover, opponent(mover)}) {
      const auto& wins = line.odds.wins[side];
      all +=
          fmt::format("  {:5.1f}% {:5.1f}% {:9.1f}%", 100 * wins[0], 100 * wins[1], 100 * wins[2]);
    }
    all += '\n';
  }
  if (games > 0)
    all += fmt::format("Each was rolled out {} times. The error is a standard error.\n", games);
  if (!stake) return all;
  const Side roller = state.ability<ability::Stakes>()->roller(state);
  return all +
         fmt::format("For {}: {}double and take {:+.3f}, double and drop {:+.3f}. So: {}.\n",
                     state.game().info().sides[roller].name,
                     std::isnan(stake->kept) ? "" : fmt::format("no double {:+.3f}, ", stake->kept),
                     stake->accepted, stake->declined, advice_of(*stake));
}

}  // namespace ply
