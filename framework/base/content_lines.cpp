#include "base/content_lines.hpp"

#include <algorithm>
#include <cctype>

#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"

namespace ply {

namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c & 0x80) != 0 || std::isalpha(c) != 0; }

}  // namespace

bool is_plain_word(std::string_view word) {
  if (word.empty() || std::ranges::any_of(word, is_digit) || lower_case(word) == "pass" ||
      (!is_ascii(word) && ends_with_numeral(word)))
    return false;
  const auto both_letters = [](char a, char b) { return is_letter(a) && is_letter(b); };
  return std::ranges::adjacent_find(word, both_letters) != word.end() ||
         word.find_first_not_of('#') == std::string_view::npos ||
         (word.size() > 2 && word.find_first_not_of("=-_*~") == std::string_view::npos);
}

bool is_prose(std::string_view line) {
  std::vector<std::string_view> all = words(line);
  std::erase(all, "-");
  if (all.empty()) return false;
  const auto plain = static_cast<std::size_t>(std::ranges::count_if(all, is_plain_word));
  const bool is_year = all.front().size() == 4 && parse_integer(all.front());
  const bool leads_as_no_move = is_year || std::ranges::none_of(all.front(), is_digit);
  return is_plain_word(all.front()) || 2 * plain + (leads_as_no_move ? 1 : 0) > all.size();
}

std::optional<std::string> ContentLines::next() {
  while (const std::optional<std::string_view> line = lines_.next()) {
    const std::string plain = printable(plain_punctuation(*line));
    if (!trim(plain).empty() && !trim(plain).starts_with('#') && !plain.starts_with("```"))
      return std::string(trim(plain));
  }
  return std::nullopt;
}

// A damaged position must not pass for a title, and its first word has the marks of one.
bool ContentLines::may_be_title(std::string_view line) {
  constexpr int slashes_in_a_date = 2;
  const std::string_view first = words(line).front();
  return is_prose(line) && std::ranges::count(line, '/') <= slashes_in_a_date &&
         first.substr(0, first.size() - 1).find_first_of("/:") == std::string_view::npos &&
         line.find('|') == std::string_view::npos;
}

}  // namespace ply
