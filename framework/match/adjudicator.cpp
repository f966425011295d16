#include "match/adjudicator.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/abilities/matches.hpp>
#include <plyboard/abilities/unlimited_tables.hpp>

namespace ply {

void Adjudicator::move_played(const State& before, const PlayedMove& played) {
  if (played.by_chance) return;
  ++plies_;
  const Side mover = before.to_move();
  // A score speaks of one game, and so cannot settle a match.
  const bool scored = played.assessment && played.assessment->score && !played.assessment->bound &&
                      !match_score(before);
  const int score = scored ? played.assessment->score->hundredths : 0;
  const auto count = [scored](int& streak, bool met) { streak = scored && met ? streak + 1 : 0; };
  count(level_[mover], rules_.draw && std::abs(score) <= rules_.draw->score);
  count(losing_[mover][mover], rules_.resign && score < 0 && -score >= rules_.resign->score);
  count(losing_[opponent(mover)][mover],
        rules_.resign && score > 0 && score >= rules_.resign->score);
}

std::optional<GameResult> Adjudicator::verdict(const State& state) const {
  if (const std::optional<Prospect> known = prospect_by_tables(state)) {
    if (known == Prospect::draw)
      return GameResult{.ending = Ending::adjudication, .reason = "by the endgame tables"};
    const Side loser = known == Prospect::loss ? state.to_move() : opponent(state.to_move());
    return GameResult::loss(state.game().info(), loser, Ending::adjudication,
                            "is lost by the endgame tables");
  }
  for (const Side side : both_sides) {
    PerSide<int> streaks = losing_[side];
    if (rules_.resign && !rules_.resign->two_sided) streaks[opponent(side)] = streaks[side];
    if (holds(rules_.resign, streaks)) {
      return GameResult::loss(state.game().info(), side, Ending::adjudication,
                              "is lost by adjudication");
    }
  }
  if (holds(rules_.draw, level_))
    return GameResult{.ending = Ending::adjudication, .reason = "level by adjudication"};
  if (rules_.max_moves && plies_ >= 2 * *rules_.max_moves) {
    return GameResult{
        .ending = Ending::adjudication,
        .reason = fmt::format("adjudication at the limit of {} moves", *rules_.max_moves)};
  }
  return std::nullopt;
}

std::optional<Prospect> Adjudicator::prospect_by_tables(const State& state) const {
  if (!rules_.tablebases) return std::nullopt;
  const TableLimits& limits = rules_.table_limits;
  std::optional<Prospect> known;
  if (!limits.move_limit) {
    known = state.ability<ability::UnlimitedTables>()->judge(*rules_.tablebases, state);
  } else if (const std::optional<TableVerdict> found = rules_.tablebases->judge(state)) {
    known = found->prospect;
  }
  if (!known || !(known == Prospect::draw ? limits.draws : limits.wins)) return std::nullopt;
  const auto has_piece = [](const Cell& cell) { return cell.piece.has_value(); };
  const bool too_many =
      limits.pieces && std::ranges::count_if(state.view().cells, has_piece) > *limits.pieces;
  return too_many ? std::nullopt : known;
}

bool Adjudicator::holds(const std::optional<ScoreRule>& rule, const PerSide<int>& streaks) const {
  return rule && plies_ >= 2 * rule->after &&
         std::min(streaks.first, streaks.second) >= rule->moves;
}

}  // namespace ply
