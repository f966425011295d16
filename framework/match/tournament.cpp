#include "match/tournament.hpp"

#include "match/knockout.hpp"
#include "match/swiss.hpp"

namespace ply {

Tournament::Tournament(int players, const Plan& plan, Schedule& schedule)
    : players_(players), plan_(plan), games_(plan.games.value_or(1)), boards_(players) {
  start_round(schedule);
}

void Tournament::schedule_games(Schedule& schedule, std::int64_t games, const auto& wanted) {
  std::vector<PerSide<int>> matches;
  for (int board = 0; board < std::ssize(rounds_.back()); ++board) {
    Encounter& match = rounds_.back()[board];
    if (match.is_bye() || !wanted(match)) continue;
    boards_[match.players.first] = boards_[match.players.second] = board;
    match.games += games;
    games_left_ += games;
    matches.push_back(match.players);
  }
  if (!matches.empty()) schedule.add_matches(static_cast<int>(rounds_.size()), matches, games);
}

void Tournament::add(const Fixture& fixture, std::optional<Side> winner, Schedule& schedule) {
  Encounter& match = rounds_.back()[boards_[fixture.players.first]];
  if (winner) {
    ++match.wins[fixture.players[*winner] == match.players.first ? Side::first : Side::second];
  } else {
    ++match.draws;
  }
  if (--games_left_ > 0) return;
  schedule_games(schedule, games_in_a_tiebreak,
                 [this](const Encounter& played) { return needs_tiebreak(played); });
  if (games_left_ == 0 && std::ssize(rounds_) < planned_rounds()) start_round(schedule);
}

int Tournament::planned_rounds() const {
  return plan_.format == Format::swiss ? plan_.rounds : knockout_rounds(players_);
}

std::vector<int> Tournament::ranking() const {
  if (plan_.format == Format::knockout) return knockout_ranking(players_, rounds_, is_over());
  std::vector<int> ranking;
  for (const SwissScore& score : swiss_scores(players_, rounds_, games_))
    ranking.push_back(score.player);
  return ranking;
}

bool Tournament::needs_tiebreak(const Encounter& match) const {
  return plan_.format == Format::knockout && match.is_tied() &&
         (match.games - games_) / games_in_a_tiebreak < plan_.tiebreaks;
}

void Tournament::start_round(Schedule& schedule) {
  const SideBalance sides(players_, rounds_, !plan_.swap || games_ % 2 == 1);
  rounds_.push_back(plan_.format == Format::swiss
                        ? pair_swiss(swiss_scores(players_, rounds_, games_), rounds_, sides)
                        : pair_knockout(players_, rounds_, sides));
  schedule_games(schedule, games_, [](const Encounter& /*match*/) { return true; });
}

}  // namespace ply
