#include "hosting/xboard_lines.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

namespace ply::hosting {

namespace {

/// A mate in N moves is 100000 + N.
Score thinking_score(std::int64_t value) {
  constexpr std::int64_t mate_base = 100'000;
  constexpr std::int64_t longest_mate = 499;
  value = std::clamp(value, -mate_base - longest_mate, mate_base + longest_mate);
  if (std::abs(value) < mate_base) return Score{static_cast<int>(value)};
  const int moves = std::max(static_cast<int>(std::abs(value) - mate_base), 1);
  return Score::mate_in(value > 0 ? 2 * moves - 1 : -2 * moves);
}

int as_depth(std::int64_t value) {
  return static_cast<int>(std::clamp<std::int64_t>(value, 0, 10'000));
}

}  // namespace

// Depth, score, time and nodes; then perhaps selective depth, speed and table hits before a tab.
bool read_thinking(std::string_view line, Assessment& assessment) {
  std::vector<std::string_view> fields = words(line);
  if (fields.size() < 4) return false;
  if (std::ispunct(static_cast<unsigned char>(fields[0].back())) != 0)
    fields[0].remove_suffix(1);  // as GNU Chess writes it
  std::vector<std::int64_t> numbers;
  for (const std::string_view field : fields) {
    const std::optional<std::int64_t> number = parse_integer(field);
    if (!number) break;
    numbers.push_back(*number);
  }
  if (numbers.size() < 4) return false;
  if (numbers[0] <= 0) return true;  // a remark, such as the moves of its book
  const bool has_extras = numbers.size() >= 6 && line.find('\t') != std::string_view::npos;
  assessment = {.score = thinking_score(numbers[1]),
                .depth = as_depth(numbers[0]),
                .bound = fields.back().ends_with('?') || fields.back().ends_with('!'),
                .selective_depth = has_extras ? as_depth(numbers[4]) : 0,
                .nodes = static_cast<std::uint64_t>(std::max<std::int64_t>(numbers[3], 0))};
  return true;
}

std::string level_command(const ClockReading& clock) {
  const std::int64_t base =
      std::max<std::int64_t>(std::chrono::ceil<std::chrono::seconds>(clock.remaining).count(), 1);
  return fmt::format("level {} {}{} {}\n", clock.moves_to_go, base / 60,
                     base % 60 != 0 ? fmt::format(":{:02}", base % 60) : "",
                     std::chrono::duration<double>(clock.increment).count());
}

std::string edit_commands(std::string_view fen) {
  const std::vector<std::string_view> rows = split(fen.substr(0, fen.find_first_of(" [")), '/');
  PerSide<std::string> pieces;
  int rank = rows.size() == 10 ? 9 : static_cast<int>(rows.size());  // ten ranks count from 0
  for (const std::string_view row : rows) {
    int file = 0;
    int empty = 0;
    for (const unsigned char letter : row) {
      if (std::isdigit(letter) != 0) empty = empty * 10 + letter - '0';
      if (std::isalpha(letter) == 0) continue;
      file += std::exchange(empty, 0);
      pieces[std::isupper(letter) != 0 ? Side::first : Side::second] +=
          fmt::format("{:c}{:c}{}\n", std::toupper(letter), 'a' + file++, rank);
    }
    --rank;
  }
  return fmt::format("edit\n#\n{}c\n{}.\n", pieces.first, pieces.second);
}

}  // namespace ply::hosting
