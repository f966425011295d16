#include "report/opening_results.hpp"

#include <algorithm>

#include "base/unicode.hpp"

namespace ply::report {

void OpeningResults::Entry::add(const Entry& other) {
  std::ranges::transform(games, other.games, games.begin(), std::plus{});
  half_points += other.half_points;
}

void OpeningResults::add(const GameRow& game, std::string_view player) {
  const std::string& label = game.opening.label();
  const std::size_t key = std::hash<std::string>{}(label);
  if (entries_.size() < most_counted && places_.emplace(key, entries_.size()).second) {
    constexpr std::size_t longest_label = 300;
    entries_.push_back({.label = printable(cut_to_width(label, longest_label))});
  }
  const auto place = places_.find(key);
  Entry& entry = place != places_.end() ? entries_[place->second] : rest_;
  ++entry.games.at(half_points_for(Side::first, game.result));
  entry.half_points +=
      half_points_for(game.players.first == player ? Side::first : Side::second, game.result);
}

OpeningResults::Listing OpeningResults::listing(std::size_t most) const {
  Listing listing{entries_, rest_};
  std::ranges::stable_sort(listing.openings, std::greater{}, &Entry::played);
  for (; listing.openings.size() > most; listing.openings.pop_back())
    listing.rest.add(listing.openings.back());
  return listing;
}

}  // namespace ply::report
