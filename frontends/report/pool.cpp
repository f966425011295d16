#include "report/pool.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/random.hpp>

#include "base/phrases.hpp"

namespace ply::report {

namespace {

/// `reversed` counts them for the other player.
template <class Counts>
void add_counts(Counts& total, Counts more, bool reversed) {
  if (reversed) std::ranges::reverse(more);
  std::ranges::transform(total, more, total.begin(), std::plus{});
}

std::int64_t games_in(ScoreCounts counts) {
  return std::reduce(counts.begin(), counts.end()) * (std::ssize(counts) / 2);
}

void add_totals(PlayerTotals& total, const PlayerTotals& more) {
  total.wins += more.wins;
  total.draws += more.draws;
  total.losses += more.losses;
  total.points += more.points;
  for (const auto& [ending, count] : more.faults) total.faults[ending] += count;
}

/// Players that games link, numbered from 0 among themselves.
struct LinkedGroup {
  std::vector<int> players{};
  std::vector<PairingScore> pairings{};
  std::optional<int> anchor{};
};

}  // namespace

std::string LeftOut::text() const {
  std::string parts;
  for (const auto& [count, why] : {std::pair{unfinished, "unfinished"},
                                   {unnamed, "without two different players' names"},
                                   {unreadable, "unreadable"},
                                   {of_other_games, "of another game"}}) {
    if (count > 0) parts += fmt::format("{}{} {}", parts.empty() ? "" : ", ", count, why);
  }
  const std::int64_t all = unfinished + unnamed + unreadable + of_other_games;
  if (all == 0) return "";
  return fmt::format("{} {} left out: {}", counted(all, "game"), all == 1 ? "is" : "are", parts);
}

int Pool::player_named(const std::string& name) {
  const auto [place, is_new] = places_.try_emplace(name, static_cast<int>(names_.size()));
  if (!is_new) return place->second;
  if (names_.size() == largest_gauntlet)
    throw InputError(fmt::format("a report can have at most {} players", largest_gauntlet));
  names_.push_back(name);
  players_.emplace_back();
  usage_.emplace_back();
  return place->second;
}

PairingScore& Pool::pairing_of(int one, int other) {
  const std::pair<int, int> both = std::minmax(one, other);
  const auto [place, is_new] = pairing_places_.try_emplace(both, pairings_.size());
  if (is_new) pairings_.push_back({.players = {both.first, both.second}});
  return pairings_[place->second];
}

void Pool::add_batch(const Standings& batch, const std::vector<Usage>& usage) {
  const std::vector<std::string>& names = batch.info().players;
  std::vector<int> joined(names.size());
  for (std::size_t player = 0; player < names.size(); ++player) {
    if (batch.players()[player].games() == 0) continue;
    joined[player] = player_named(names[player]);
    add_totals(players_[joined[player]], batch.players()[player]);
    usage_[joined[player]].add(usage[player]);
  }
  for (const PairingScore& score : batch.pairings()) {
    if (score.all_games() == std::array<std::int64_t, 3>{}) continue;
    const int a = joined[score.players.a];
    PairingScore& total = pairing_of(a, joined[score.players.b]);
    const bool reversed = total.players.a != a;
    add_counts(total.games, score.games, reversed);
    add_counts(total.pairs, score.pairs, reversed);
    add_counts(total.repeats, score.repeats, reversed);
    if (total.openings.empty()) total.openings.resize(score.openings.size());
    if (total.openings.size() == score.openings.size())
      add_counts(total.openings, score.openings, reversed);
  }
  games_ += batch.games();
  uncounted_ += batch.uncounted();
  has_stakes_ = has_stakes_ || batch.has_stakes();
  if (!anchor_) anchor_ = batch.info().anchor;
}

void Pool::add_game(const GameRow& game) {
  const PerSide<int> seated{player_named(game.players.first), player_named(game.players.second)};
  ++games_;
  has_stakes_ = has_stakes_ || game.result.points > 1;
  for (const Side side : both_sides) {
    players_[seated[side]].add(side, game.result);
    usage_[seated[side]].add(game.usage[side]);
  }
  PairingScore& pairing = pairing_of(seated.first, seated.second);
  const int half_points =
      half_points_for(pairing.players.a == seated.first ? Side::first : Side::second, game.result);
  ++pairing.games.at(half_points);

  // Other programs write games as they end, so the two of a pair need not be neighbours.
  const std::uint64_t start = std::hash<std::string>{}(game.opening.start);
  const std::uint64_t swapped = mix(mix(start, seated.second), seated.first);
  const auto other = unpaired_.lower_bound(swapped);
  constexpr std::size_t most_unpaired = 100'000;
  if (other != unpaired_.end() && other->first == swapped) {
    ++pairing.pairs.at(half_points + unpaired_.extract(other).mapped());
  } else if (unpaired_.size() < most_unpaired) {
    unpaired_.emplace(mix(mix(start, seated.first), seated.second), half_points);
  }
}

void Pool::note_moves(const GameRow& game) {
  if (game.plies == 0 || game.result.at_fault || move_hashes_.size() == most_games_compared) return;
  const std::hash<std::string> hash;
  move_hashes_.push_back(
      mix(mix(game.moves_hash, hash(game.players.first)), hash(game.players.second)));
}

void Pool::end_source() {
  ++sources_;
  unpaired_.clear();
}

void Pool::finish(std::string game) {
  game_ = std::move(game);
  std::ranges::sort(move_hashes_);
  repeated_games_ = std::ssize(std::ranges::unique(move_hashes_));
  // An estimate from pairs would leave out the games that are in none.
  for (PairingScore& pairing : pairings_) {
    if (games_in(pairing.pairs) < pairing.played()) pairing.pairs = {};
    if (games_in(pairing.openings) < pairing.played()) pairing.openings.clear();
  }
}

std::vector<int> Pool::groups() const {
  std::vector<int> leader(names_.size());
  std::iota(leader.begin(), leader.end(), 0);
  const auto root_of = [&leader](int player) {
    while (leader[player] != player) player = leader[player] = leader[leader[player]];
    return player;
  };
  for (const PairingScore& pairing : pairings_) {
    const int one = root_of(pairing.players.a);
    const int other = root_of(pairing.players.b);
    leader[std::max(one, other)] = std::min(one, other);
  }
  std::vector<int> groups(names_.size());
  for (int player = 0, count = 0; player < std::ssize(groups); ++player)
    groups[player] = root_of(player) == player ? count++ : groups[root_of(player)];
  return groups;
}

std::vector<Rating> Pool::ratings() const {
  const std::vector<int> group_of = groups();
  std::map<int, LinkedGroup> linked;
  std::vector<int> place(names_.size());
  for (int player = 0; player < std::ssize(names_); ++player) {
    LinkedGroup& group = linked[group_of[player]];
    place[player] = static_cast<int>(group.players.size());
    group.players.push_back(player);
    if (anchor_ && anchor_->player == names_[player]) group.anchor = place[player];
  }
  for (const PairingScore& pairing : pairings_) {
    const auto [a, b] = pairing.players;
    linked[group_of[a]].pairings.emplace_back(pairing).players = {place[a], place[b]};
  }

  std::vector<Rating> ratings(names_.size());
  for (const auto& [number, group] : linked) {
    const std::size_t count = group.players.size();
    if (count > largest_round_robin && group.pairings.size() >= count) {
      throw InputError(fmt::format("games link {} players, and at most {} can be rated together",
                                   count, largest_round_robin));
    }
    const std::vector<Rating> fitted =
        fit_ratings(static_cast<int>(count), group.pairings, group.anchor);
    for (const int player : group.players) {
      ratings[player] = fitted[place[player]];
      if (group.anchor) ratings[player].elo += anchor_->elo;
    }
  }
  return ratings;
}

}  // namespace ply::report
