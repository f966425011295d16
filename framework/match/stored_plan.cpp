#include "match/stored_plan.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <plyboard/base/text.hpp>

namespace ply {

namespace {

[[noreturn]] void refuse_row(std::string_view key) {
  throw InputError(fmt::format("the row '{}' of the table 'batch' is damaged", key));
}

/// None if the row is missing, as it is from stores that came before it.
template <class Number>
std::vector<Number> numbers_in_row(const Identity& rows, const char* key, Number least,
                                   Number most) {
  std::vector<Number> numbers;
  if (!rows.contains(key)) return numbers;
  for (const std::string_view word : words(rows.at(key))) {
    const std::optional<std::int64_t> number = parse_integer(word);
    if (!number || *number < least || *number > most) refuse_row(key);
    numbers.push_back(static_cast<Number>(*number));
  }
  return numbers;
}

Growth read_growth(const Identity& rows, int players) {
  Growth growth{.openings = numbers_in_row<std::int64_t>(rows, "joined_after", 0, 1'000'000'000)};
  const auto additions = static_cast<int>(growth.openings.size());
  growth.joined = numbers_in_row(rows, "joined", 0, additions);
  if (additions == 0) return {};
  if (!std::ranges::is_sorted(growth.openings)) refuse_row("joined_after");
  if (std::ssize(growth.joined) != players) refuse_row("joined");
  for (int addition = 0; addition <= additions; ++addition) {
    if (std::ranges::count(growth.joined, addition) < (addition == 0 ? 2 : 1)) refuse_row("joined");
  }
  return growth;
}

}  // namespace

void write_plan(const BatchInfo& info, Identity& rows) {
  const Plan& plan = info.plan;
  rows["format"] = name_of(plan.format);
  if (plan.games) rows["games"] = std::to_string(*plan.games);
  if (plan.format == Format::gauntlet) rows["seeds"] = std::to_string(plan.seeds);
  if (plan.format == Format::swiss) rows["rounds"] = std::to_string(plan.rounds);
  if (plan.format == Format::knockout) rows["tiebreaks"] = std::to_string(plan.tiebreaks);
  rows["repeat"] = std::to_string(plan.games_per_opening);
  rows["swap"] = plan.swap ? "1" : "0";
  rows["reverse"] = plan.reverse ? "1" : "0";
  if (info.growth.joined.empty()) return;
  rows["joined"] = fmt::format("{}", fmt::join(info.growth.joined, " "));
  rows["joined_after"] = fmt::format("{}", fmt::join(info.growth.openings, " "));
}

void read_plan(const Identity& rows, BatchInfo& info) {
  const auto number = [&rows](const char* key, int least, int most, int fallback) {
    const std::vector<int> found = numbers_in_row(rows, key, least, most);
    return found.empty() ? fallback : found.front();
  };
  const auto format = rows.contains("format") ? format_named(rows.at("format")) : std::nullopt;
  if (!format) refuse_row("format");
  const auto players = static_cast<int>(info.players.size());
  info.plan = {.format = *format,
               .seeds = number("seeds", 1, players, 1),
               .rounds = number("rounds", 1, Plan::most_rounds, 1),
               .tiebreaks = number("tiebreaks", 0, INT32_MAX, 0),
               .games_per_opening = number("repeat", 1, Plan::most_games_per_opening, 2),
               .swap = number("swap", 0, 1, 1) == 1,
               .reverse = number("reverse", 0, 1, 0) == 1};
  if (const int games = number("games", 1, INT32_MAX, 0); games > 0) info.plan.games = games;
  info.growth = read_growth(rows, players);
}

std::vector<int> stored_ids(const Growth& growth, std::size_t players) {
  std::vector<int> places(players);
  std::iota(places.begin(), places.end(), 0);
  std::ranges::stable_sort(places, {}, [&](int place) { return growth.joined_at(place); });
  std::vector<int> ids(players);
  for (int id = 0; id < std::ssize(ids); ++id) ids[places[id]] = id;
  return ids;
}

}  // namespace ply
