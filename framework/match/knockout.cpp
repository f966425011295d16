#include "match/knockout.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace ply {

namespace {

/// The seeds of a full bracket from top to bottom, such as 0 3 1 2.
std::vector<int> bracket_order(int rounds) {
  std::vector<int> order{0};
  for (int round = 1; round <= rounds; ++round) {
    std::vector<int> doubled;
    for (const int seed : order) doubled.insert(doubled.end(), {seed, (1 << round) - 1 - seed});
    order = std::move(doubled);
  }
  return order;
}

}  // namespace

int knockout_rounds(int players) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(players - 1)));
}

int winner_of(const Encounter& match) {
  if (match.is_tied()) return std::min(match.players.first, match.players.second);
  return match.wins.second > match.wins.first ? match.players.second : match.players.first;
}

Round pair_knockout(int players, std::span<const Round> rounds, const SideBalance& sides) {
  std::vector<int> field;
  if (rounds.empty()) {
    field = bracket_order(knockout_rounds(players));
  } else {
    std::ranges::transform(rounds.back(), std::back_inserter(field), winner_of);
  }
  Round round;
  for (std::size_t at = 0; at < field.size(); at += 2) {
    const auto [higher, lower] = std::minmax(field[at], field[at + 1]);
    round.push_back({lower < players ? sides.sides_for(higher, lower, round.size())
                                     : PerSide<int>{higher, Encounter::nobody}});
  }
  return round;
}

std::vector<int> knockout_ranking(int players, std::span<const Round> rounds, bool is_over) {
  std::vector<int> reached(players);
  for (const Round& round : rounds) {
    for (const Encounter& match : round) {
      ++reached[match.players.first];
      if (!match.is_bye()) ++reached[match.players.second];
    }
  }
  if (is_over) ++reached[winner_of(rounds.back().front())];
  std::vector<int> ranking(players);
  std::iota(ranking.begin(), ranking.end(), 0);
  std::ranges::stable_sort(ranking, std::greater{}, [&](int player) { return reached[player]; });
  return ranking;
}

}  // namespace ply
