#include "match/standings.hpp"

#include <algorithm>
#include <utility>

#include <boost/pending/disjoint_sets.hpp>

namespace ply {

namespace {

// A few repeats prove little, as random openings coincide by chance.
constexpr int repeats_that_exhaust = 16;

using GamesOfOpening = std::span<const std::optional<RepeatFinder::Game>>;

bool is_whole(GamesOfOpening games) {
  return std::ranges::all_of(games, [](const auto& game) { return game.has_value(); });
}

int half_points_of(GamesOfOpening games) {
  int sum = 0;
  for (const std::optional<RepeatFinder::Game>& game : games) sum += game ? game->half_points : 0;
  return sum;
}

/// Adds `change` to the count of openings with this score. Single games have theirs in `games`.
void count_opening(PairingScore& score, GamesOfOpening games, int change) {
  if (games.size() == 1 || !is_whole(games)) return;
  if (games.size() == 2) {
    score.pairs.at(half_points_of(games)) += change;
  } else {
    score.openings.resize(2 * games.size() + 1);
    score.openings.at(half_points_of(games)) += change;
  }
}

/// Early in a Swiss or knockout tournament, no games link some players to the rest. A pairing
/// without games does, and the fit takes it for a draw.
std::vector<PairingScore> with_all_linked(int players, std::vector<PairingScore> pairings) {
  boost::disjoint_sets_with_storage<> groups(players);
  for (const PairingScore& pairing : pairings)
    groups.union_set(pairing.players.a, pairing.players.b);
  for (int player = 1; player < players; ++player) {
    if (groups.find_set(player) == groups.find_set(0)) continue;
    groups.union_set(0, player);
    pairings.push_back({.players = {0, player}});
  }
  return pairings;
}

}  // namespace

void PlayerTotals::add(Side side, const GameResult& result) {
  ++(!result.winner ? draws : result.winner == side ? wins : losses);
  points += result.winner == side ? result.points : -result.points;
  if (result.at_fault == side) ++faults[result.ending];
}

Standings::Standings(BatchInfo info)
    : info_(std::move(info)), schedule_(info_.schedule()), players_(info_.players.size()) {
  if (info_.plan.has_rounds())
    tournament_.emplace(static_cast<int>(players_.size()), info_.plan, schedule_);
  add_new_pairings();
  if (info_.sprt) sprt_.emplace(*info_.sprt, info_.plan.games_per_opening);
  if (info_.tuning) tuning_.emplace(*info_.tuning, info_.seed);
}

void Standings::add_new_pairings() {
  const std::span<const Pairing> all = schedule_.pairings();
  pairings_.reserve(all.size());
  for (const Pairing& pairing : all.subspan(pairings_.size()))
    pairings_.push_back({.players = pairing});
  repeats_in_a_row_.resize(all.size());
}

void Standings::add(GameId id, const GameResult& result, const GameHashes& hashes) {
  const Fixture fixture = schedule_.fixture(id);
  ++games_;
  has_stakes_ = has_stakes_ || result.points > 1;
  for (const Side side : both_sides) players_[fixture.players[side]].add(side, result);
  const Side side_of_a = fixture.swapped ? Side::second : Side::first;
  const int half_points = half_points_for(side_of_a, result);
  ++pairings_[fixture.pairing].games.at(half_points);
  const int per_opening = info_.plan.games_per_opening;
  Unit& unit = waiting_.try_emplace(id / per_opening, per_opening).first->second;
  unit.at(id % per_opening) = {hashes, half_points, is_fault(result.ending)};
  count_opening(pairings_[fixture.pairing], unit, 1);
  if (tournament_) {
    tournament_->add(fixture, result.winner, schedule_);
    add_new_pairings();
  }

  // Pairs are taken in schedule order, so nothing depends on which came in first.
  while (!waiting_.empty() && waiting_.begin()->first == next_pair_ &&
         is_whole(waiting_.begin()->second)) {
    const Unit next = waiting_.extract(waiting_.begin()).mapped();
    if (tuning_) tuning_->add_pair(half_points_of(next));
    if (sift(next_pair_++, next) && sprt_) sprt_->add_pair(half_points_of(next));
  }
}

void Standings::finish() {
  for (const auto& [index, unit] : std::exchange(waiting_, {})) sift(index, unit);
}

bool Standings::sift(std::int64_t index, const Unit& unit) {
  if (tuning_) return true;  // its players are never the same twice
  const Fixture first = schedule_.fixture(index * std::ssize(unit));
  const int pairing = first.pairing;
  // A third game from an opening may repeat its first, but then only within one unit of evidence.
  RepeatFinder::Pair pair{unit[0], unit.size() > 1 ? unit[1] : std::nullopt};
  if (first.swapped) std::swap(pair[0], pair[1]);
  const int repeats = repeats_.count_repeats(pairing, pair);

  // One new game is worth playing a pair for, except to an SPRT, which would never end.
  int& in_a_row = repeats_in_a_row_[pairing];
  if (in_a_row == repeats_that_exhaust) --exhausted_pairings_;
  const bool useless = repeats > 0 && (sprt_ || repeats == 2 || !is_whole(pair));
  in_a_row = useless ? std::min(in_a_row + 1, repeats_that_exhaust) : 0;
  if (in_a_row == repeats_that_exhaust) ++exhausted_pairings_;
  if (repeats == 0) return true;

  PairingScore& score = pairings_[pairing];
  count_opening(score, unit, -1);
  for (const std::optional<RepeatFinder::Game>& game : unit) {
    if (!game) continue;
    --score.games.at(game->half_points);
    ++score.repeats.at(game->half_points);
    ++uncounted_;
  }
  return false;
}

bool Standings::only_repeats(std::int64_t rounds) const {
  return exhausted_pairings_ == pairings_.size() && next_pair_ / std::ssize(pairings_) >= rounds;
}

std::vector<Rating> Standings::ratings() const {
  const auto count = static_cast<int>(players_.size());
  const auto fit = [&](std::optional<int> anchor) {
    return tournament_ ? fit_ratings(count, with_all_linked(count, pairings_), anchor)
                       : fit_ratings(count, pairings_, anchor);
  };
  if (!info_.anchor) return fit(std::nullopt);
  const auto anchor =
      std::ranges::find(info_.players, info_.anchor->player) - info_.players.begin();
  std::vector<Rating> ratings = fit(anchor);
  for (Rating& rating : ratings) rating.elo += info_.anchor->elo;
  return ratings;
}

}  // namespace ply
