#include "match/standings.hpp"

#include <algorithm>

namespace ply {

Standings::Standings(BatchInfo info)
    : info_(std::move(info)), schedule_(info_.schedule()), players_(info_.players.size()) {
  for (const Pairing& pairing : schedule_.pairings()) pairings_.push_back({.players = pairing});
  if (info_.sprt) sprt_.emplace(*info_.sprt);
}

void Standings::add(GameId id, const GameResult& result) {
  const Fixture fixture = schedule_.fixture(id);
  ++games_;
  has_stakes_ = has_stakes_ || result.points > 1;
  for (const Side side : both_sides) {
    PlayerTotals& totals = players_[fixture.players[side]];
    ++(!result.winner ? totals.draws : result.winner == side ? totals.wins : totals.losses);
    totals.points += result.winner == side ? result.points : -result.points;
    if (result.at_fault == side) ++totals.faults[result.ending];
  }
  const Side side_of_a = fixture.swapped ? Side::second : Side::first;
  const int half_points = !result.winner ? 1 : result.winner == side_of_a ? 2 : 0;
  ++pairings_[fixture.pairing].games.at(half_points);
  add_to_pair(id, fixture, half_points);
}

void Standings::add_to_pair(GameId id, const Fixture& fixture, int half_points) {
  const auto [other, is_first] = half_pairs_.try_emplace(id / 2, half_points);
  if (is_first) return;
  const int total = other->second + half_points;
  half_pairs_.erase(other);
  ++pairings_[fixture.pairing].pairs.at(total);
  if (!sprt_ || decided()) return;

  // The test takes pairs in schedule order, so its verdict does not depend on which came in first.
  early_pairs_[fixture.round] = total;
  while (auto next = early_pairs_.extract(sprt_->now().pairs)) sprt_->add_pair(next.mapped());
}

std::vector<Rating> Standings::ratings() const {
  const auto count = static_cast<int>(players_.size());
  if (!info_.anchor) return fit_ratings(count, pairings_);
  const auto anchor =
      std::ranges::find(info_.players, info_.anchor->player) - info_.players.begin();
  std::vector<Rating> ratings = fit_ratings(count, pairings_, anchor);
  for (Rating& rating : ratings) rating.elo += info_.anchor->elo;
  return ratings;
}

}  // namespace ply
