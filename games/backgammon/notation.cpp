#include "notation.hpp"

#include <plyboard/base/text.hpp>

namespace backgammon {

namespace {

std::optional<int> read_point(std::string_view text) {
  if (text.ends_with('*')) text.remove_suffix(1);
  if (text == "bar" || text == "b") return bar;
  if (text == "off" || text == "o") return off;
  const auto number = ply::parse_integer(text);
  if (!number || *number < off || *number > bar) return std::nullopt;
  return static_cast<int>(*number);
}

/// Removes a count such as `(2)` from the end.
int take_count(std::string_view& word) {
  const std::size_t open = word.rfind('(');
  if (open == std::string_view::npos || word.size() != open + 3 || word.back() != ')') return 1;
  const int count = word[open + 1] - '0';
  if (count < 1 || count > most_steps) return 1;
  word = word.substr(0, open);
  return count;
}

bool add_steps(std::string_view word, std::vector<Step>& steps) {
  const int count = take_count(word);
  const auto names = ply::split(word, '/');
  for (std::size_t index = 1; index < names.size(); ++index) {
    const std::optional<int> from = read_point(names[index - 1]);
    const std::optional<int> to = read_point(names[index]);
    if (!from || !to) return false;
    steps.insert(steps.end(), count, {*from, *to});
  }
  return names.size() > 1;
}

}  // namespace

std::string point_name(int point) {
  return point == bar ? "bar" : point == off ? "off" : std::to_string(point);
}

std::string write_play(Move play) {
  std::string text;
  for_each_step(play, [&](Step step) {
    if (!text.empty()) text += ' ';
    text += point_name(step.from) + '/' + point_name(step.to);
  });
  return play == pass ? "pass" : text;
}

std::optional<std::vector<Step>> read_steps(std::string_view text) {
  std::string plain = ply::lower_case(text.substr(0, text.find_last_not_of("!?") + 1));
  std::vector<Step> steps;
  if (plain == "pass") return steps;
  std::ranges::replace(plain, ',', ' ');
  std::ranges::replace(plain, '-', '/');
  for (const std::string_view word : ply::words(plain)) {
    if (!add_steps(word, steps)) return std::nullopt;
  }
  if (steps.empty()) return std::nullopt;
  return steps;
}

}  // namespace backgammon
