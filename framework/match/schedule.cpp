#include "match/schedule.hpp"

#include <algorithm>

namespace ply {

Schedule::Schedule(int players, const Plan& plan, const Growth& growth) : plan_(plan) {
  if (plan.has_rounds()) {
    const int matches = plan.format == Format::swiss ? players / 2 * plan.rounds : players - 1;
    size_ = matches * plan.games.value_or(0);
    return;
  }
  for (int addition = 0; addition <= std::ssize(growth.openings); ++addition) {
    const auto before = static_cast<int>(pairings_.size());
    add_pairings(players, growth, addition);
    const auto after = static_cast<int>(pairings_.size());
    const std::int64_t begun = addition == 0 ? 0 : growth.openings[addition - 1];
    const std::int64_t games_begun = begun * plan.games_per_opening;
    blocks_.push_back({before * games_begun, 0, before, after - before, 0, plan.games});
    blocks_.push_back({after * games_begun, begun, 0, after, games_begun, plan.games});
  }
}

void Schedule::add_pairings(int players, const Growth& growth, int addition) {
  int seeds_left = plan_.format == Format::gauntlet ? plan_.seeds : players;
  for (int a = 0; a < players && seeds_left > 0; ++a) {
    if (growth.joined_at(a) > addition) continue;
    --seeds_left;
    for (int b = a + 1; b < players; ++b) {
      if (std::max(growth.joined_at(a), growth.joined_at(b)) == addition)
        pairings_.push_back({a, b});
    }
  }
}

void Schedule::add_matches(int stage, std::span<const PerSide<int>> matches, std::int64_t games) {
  const auto count = static_cast<int>(matches.size());
  if (!blocks_.empty() && blocks_.back().stage == stage) size_ += count * games;  // a tie-break
  blocks_.push_back({end_, openings_, static_cast<int>(matches_.size()), count, 0, games, stage});
  for (const PerSide<int>& players : matches) {
    const auto [a, b] = std::minmax(players.first, players.second);
    const auto [entry, is_new] = pairing_numbers_.try_emplace({a, b}, pairings_.size());
    if (is_new) pairings_.push_back({a, b});
    matches_.push_back({entry->second, players.first == b});
  }
  const std::int64_t openings = (games - 1) / plan_.games_per_opening + 1;
  openings_ += openings;
  end_ += openings * count * plan_.games_per_opening;
}

Schedule::Place Schedule::place_of(GameId id) const {
  const auto block = std::ranges::upper_bound(blocks_, id, {}, &Block::first_id) - 1;
  const int per_opening = plan_.games_per_opening;
  const std::int64_t unit = (id - block->first_id) / per_opening;
  const std::int64_t openings = unit / block->matches;
  return {block, block->first_opening + openings,
          block->first_match + static_cast<int>(unit % block->matches),
          block->games_before + openings * per_opening + id % per_opening};
}

Fixture Schedule::fixture(GameId id) const {
  const Place place = place_of(id);
  const Match match = matches_.empty() ? Match{place.match, plan_.reverse} : matches_[place.match];
  const auto [a, b] = pairings_[match.pairing];
  const bool swapped = match.b_starts != (plan_.swap && place.game % 2 == 1);
  return {place.opening,
          match.pairing,
          swapped,
          {swapped ? b : a, swapped ? a : b},
          place.block->stage};
}

std::optional<GameId> Schedule::first_from(GameId id) const {
  while (true) {
    const Place place = place_of(id);
    const std::optional<std::int64_t>& games = place.block->games;
    if (!games || place.game < *games) return id;
    const std::int64_t within_opening = id % plan_.games_per_opening;
    if (place.game - within_opening < *games) {
      id += plan_.games_per_opening - within_opening;
    } else if (const auto next = place.block + 1; next != blocks_.end()) {
      id = next->first_id;
    } else {
      return std::nullopt;
    }
  }
}

std::optional<std::int64_t> Schedule::size() const {
  if (plan_.has_rounds()) return size_;
  if (!plan_.games) return std::nullopt;
  return *plan_.games * std::ssize(pairings_);
}

}  // namespace ply
