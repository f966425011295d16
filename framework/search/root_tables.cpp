#include "search/root_tables.hpp"

#include <algorithm>

namespace ply::detail {

RootTables::RootTables(const Tablebases* tables, const State& root)
    : tables_(tables),
      root_(root),
      verdict_(tables != nullptr ? tables->judge(root) : std::nullopt) {}

void RootTables::rank(std::vector<RootMove>& moves, int lines) {
  if (!name_best_moves()) return;
  constexpr int best_rank = static_cast<int>(Prospect::win) + 1;
  const std::size_t wanted = std::clamp<std::size_t>(lines, 1, moves.size());
  const bool best_will_do = std::cmp_greater_equal(
      std::ranges::count_if(moves, [this](const RootMove& root) { return is_best(root.move); }),
      wanted);
  const std::unique_ptr<State> scratch = best_will_do ? nullptr : root_.clone();
  for (RootMove& root : moves) {
    if (is_best(root.move)) {
      root.rank = best_rank;
      prospects_.emplace_back(root.move, verdict_->prospect);
    } else if (const auto known = scratch ? prospect_after(root.move, *scratch) : std::nullopt) {
      // Tables that round their distances can promise more after a move than before it.
      const Prospect prospect = std::min(*known, verdict_->prospect);
      root.rank = static_cast<int>(prospect);
      prospects_.emplace_back(root.move, prospect);
    }
  }
  std::ranges::stable_sort(moves, std::greater{}, &RootMove::rank);
  const int lowest = moves[wanted - 1].rank;
  std::erase_if(moves, [lowest](const RootMove& root) { return root.rank < lowest; });
}

void RootTables::correct(SearchReport& report) const {
  if (!verdict_) return;
  report.table = verdict_->prospect;
  report.table_hits += 1 + prospects_.size();
  if (prospects_.empty()) return;
  for (Line& line : report.lines) {
    const auto known =
        std::ranges::find(prospects_, line.moves.front(), &std::pair<Move, Prospect>::first);
    if (known == prospects_.end() || (line.score.mate && known->second != Prospect::draw)) continue;
    line.score = {static_cast<int>(known->second) * table_win_value};
    line.at_least = false;
  }
  // A mate that the search has seen goes before a win that only the tables promise.
  std::ranges::stable_sort(report.lines, std::greater{},
                           [](const Line& line) { return line.score.hundredths; });
}

bool RootTables::is_best(Move move) const { return std::ranges::count(verdict_->moves, move) > 0; }

std::optional<Prospect> RootTables::prospect_after(Move move, State& scratch) const {
  const Side mover = scratch.to_move();
  std::optional<Prospect> prospect;
  scratch.push(move);
  if (const std::optional<Outcome> outcome = scratch.outcome()) {
    prospect = prospect_of(*outcome, mover);
  } else if (const std::optional<TableVerdict> verdict = tables_->judge(scratch)) {
    const int sign = scratch.to_move() == mover ? 1 : -1;
    prospect = static_cast<Prospect>(sign * static_cast<int>(verdict->prospect));
  }
  scratch.pop();
  return prospect;
}

}  // namespace ply::detail
