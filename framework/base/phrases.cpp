#include "base/phrases.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <plyboard/base/text.hpp>

namespace ply {

int edit_distance(std::string_view from, std::string_view to) {
  constexpr std::size_t longest = 100;
  const std::string a = lower_case(from.substr(0, longest));
  const std::string b = lower_case(to.substr(0, longest));
  std::vector<int> before(b.size() + 1);
  std::vector<int> above(b.size() + 1);
  std::vector<int> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before.swap(above);
    above.swap(row);
    row[0] = static_cast<int>(i);
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] =
          std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
  }
  return row.back();
}

std::string one_of(std::span<const std::string> choices) {
  if (choices.size() < 2) return choices.empty() ? "" : choices.front();
  return fmt::format("{} or {}", fmt::join(choices.first(choices.size() - 1), ", "),
                     choices.back());
}

std::string unknown_name(std::string_view what, std::string_view name,
                         std::span<const std::string> known) {
  const std::string unknown = fmt::format("unknown {} {}", what, quote(name));
  if (known.empty()) return unknown + "; there are none";
  const std::string& nearest = *std::ranges::min_element(
      known, {}, [name](const std::string& candidate) { return edit_distance(name, candidate); });
  const bool close = edit_distance(name, nearest) <= static_cast<int>(nearest.size() + 1) / 2;
  constexpr std::size_t most_listed = 30;
  return fmt::format(
      "{}; {} {}{} (known: {}{})", unknown, close ? "did you mean" : "the nearest is",
      quote(nearest), close ? "?" : "",
      fmt::join(known.first(std::min(known.size(), most_listed)), ", "),
      known.size() > most_listed ? fmt::format(" and {} more", known.size() - most_listed) : "");
}

std::string counted(std::int64_t count, std::string_view noun) {
  if (count == 1) return fmt::format("1 {}", noun);
  if (noun.ends_with('y')) return fmt::format("{} {}ies", count, noun.substr(0, noun.size() - 1));
  return fmt::format("{} {}s", count, noun);
}

}  // namespace ply
