#include "record/movetext.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include <plyboard/base/text.hpp>

#include "base/content_lines.hpp"
#include "base/unicode.hpp"

namespace ply {

namespace {

constexpr std::size_t absent = std::string_view::npos;

bool is_numeral(char c) { return c >= '0' && c <= '9'; }

// Longer marks come before those that they end with.
constexpr auto glyphs = std::to_array<std::pair<std::string_view, int>>(
    {{"+/=", 14}, {"=/+", 15}, {"+/-", 16}, {"-/+", 17}, {"+--", 20}, {"--+", 21}, {"=/∞", 44},
     {"!!", 3},   {"??", 4},   {"!?", 5},   {"?!", 6},   {"+=", 14},  {"=+", 15},  {"+-", 18},
     {"-+", 19},  {"!", 1},    {"?", 2},    {"‼", 3},    {"⁇", 4},    {"⁉", 5},    {"⁈", 6},
     {"□", 7},    {"=", 10},   {"∞", 13},   {"⩲", 14},   {"⩱", 15},   {"±", 16},   {"∓", 17},
     {"⨀", 22},   {"⟳", 32},   {"↑", 36},   {"→", 40},   {"⇆", 132},  {"∆", 140},  {"Δ", 140}});

bool take_quote(std::string_view& text) {
  if (text.starts_with('"')) return text.remove_prefix(1), true;
  for (const std::string_view mark : {"“", "”", "„"}) {
    if (text.starts_with(mark)) return text.remove_prefix(mark.size()), true;
  }
  return false;
}

void skip_blanks(std::string_view& text) {
  while (text.starts_with(' ') || text.starts_with('\t') || text.starts_with("\u00a0"))
    text.remove_prefix(text.front() == '\xc2' ? 2 : 1);
}

// Quotes inside a value are often left unescaped, so it runs to the one before the bracket.
std::optional<std::string> take_quoted_value(std::string_view& text, bool curly_closes) {
  std::string value;
  for (std::string_view rest = text; !rest.empty(); rest.remove_prefix(1)) {
    if (std::string_view after = rest;
        (rest.front() == '"' || (curly_closes && rest.front() == '\xe2')) && take_quote(after)) {
      skip_blanks(after);
      if (after.empty() || after.front() == ']') {
        text = after.substr(after.empty() ? 0 : 1);
        return value;
      }
    }
    if (rest.front() == '\\' &&
        ((rest.starts_with("\\\"") && trim(rest) != "\\\"]") || rest.starts_with("\\\\")))
      rest.remove_prefix(1);
    value += rest.front();
  }
  return std::nullopt;
}

std::optional<std::string> take_bare_value(std::string_view& text) {
  const std::size_t end = text.find_first_of("]\"");
  if (end == absent || text[end] != ']') return std::nullopt;
  std::string_view value = trim(text.substr(0, end));
  if (value.size() > 1 && value.front() == '\'' && value.back() == '\'')
    value = value.substr(1, value.size() - 2);
  text.remove_prefix(end + 1);
  return std::string(value);
}

bool is_name_character(unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; }

/// Where `1.` and a move stand in a line, if they do.
std::size_t first_move_in(std::string_view line) {
  const std::vector<std::string_view> all = words(line);
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (!all[i].starts_with("1.")) continue;
    const std::string_view move =
        all[i] == "1." && i + 1 < all.size() ? all[i + 1] : all[i].substr(2);
    if (std::ranges::any_of(move, is_numeral) && move.find('.') == absent)
      return all[i].data() - line.data();
  }
  return line.size();
}

}  // namespace

std::optional<std::string_view> as_result(std::string_view word) {
  if (word == "*") return "*";
  if (word == "1-0" || word == "1:0") return "1-0";
  if (word == "0-1" || word == "0:1") return "0-1";
  for (const std::string_view draw : {"1/2-1/2", "1/2", "1/2:1/2", "0.5-0.5", "0,5-0,5", "=-="}) {
    if (word == draw) return "1/2-1/2";
  }
  return std::nullopt;
}

std::optional<std::string_view> as_two_point_result(std::string_view word) {
  if (word == "2-0") return "1-0";
  if (word == "0-2") return "0-1";
  if (word == "1-1") return "1/2-1/2";
  return std::nullopt;
}

std::optional<std::string> as_glyph(std::string_view mark) {
  for (const auto& [spelling, number] : glyphs) {
    if (spelling == mark) return '$' + std::to_string(number);
  }
  return std::nullopt;
}

std::string mark_of_glyph(std::string_view glyph) {
  constexpr int last_on_the_move = 6;
  for (const auto& [spelling, number] : glyphs) {
    if (glyph == '$' + std::to_string(number))
      return (number > last_on_the_move ? " " : "") + std::string(spelling);
  }
  return ' ' + printable(glyph);
}

std::size_t trailing_mark_length(std::string_view word) {
  if (word.empty() || is_numeral(word.back())) return 0;
  if (word.ends_with('+') && word.size() > 1 && is_numeral(word[word.size() - 2])) return 0;
  for (const auto& [spelling, number] : glyphs) {
    if (word.ends_with(spelling)) return spelling.size();
  }
  return 0;
}

bool is_move_suffix(std::string_view word) {
  if (word.empty()) return true;
  if (std::ranges::any_of(word, is_numeral)) return false;
  const std::string letters = lower_case(word.substr(0, word.find_last_not_of("+#") + 1));
  return letters.empty() || letters == "e.p." || letters == "e.p" || letters == "ep";
}

std::optional<MoveNumber> take_move_number(std::string_view& word) {
  constexpr std::size_t most_digits = 9;
  MoveNumber found;
  std::size_t dot = 0;
  for (; dot < std::min(word.size(), most_digits) && is_numeral(word[dot]); ++dot)
    found.number = found.number * 10 + word[dot] - '0';
  std::size_t end = dot;
  while (end < word.size() && word[end] == '.') ++end;
  if (end == dot) return std::nullopt;
  if (end - dot > 1) found.side = Side::second;
  word.remove_prefix(end);
  return found;
}

bool starts_tag(std::string_view line) {
  skip_blanks(line);
  if (!line.starts_with('[')) return false;
  line.remove_prefix(1);
  skip_blanks(line);
  if (line.empty() || std::isalpha(static_cast<unsigned char>(line.front())) == 0) return false;
  line = {std::ranges::find_if_not(line, is_name_character), line.end()};
  skip_blanks(line);
  return take_quote(line);
}

std::optional<Tag> take_tag(std::string_view& text) {
  std::string_view rest = text.substr(1);
  skip_blanks(rest);
  const std::string name(rest.begin(), std::ranges::find_if_not(rest, is_name_character));
  rest.remove_prefix(name.size());
  skip_blanks(rest);
  const bool straight = rest.starts_with('"');
  const bool quoted = take_quote(rest);
  std::optional<std::string> value =
      quoted ? take_quoted_value(rest, !straight) : take_bare_value(rest);
  if (!value && straight) value = take_quoted_value(rest, true);
  if (!value || name.empty()) return std::nullopt;
  text = rest;
  return Tag{name, std::move(*value)};
}

std::size_t prose_length(std::string_view line) {
  constexpr std::size_t longest_title = 1000;
  const std::string_view head = line.substr(0, std::min(line.find_first_of("{;(["), longest_title));
  if (!is_prose(plain_punctuation(head))) return 0;
  const std::size_t moves = first_move_in(head);
  return moves < head.size() ? moves : std::min(line.find("[Event"), line.size());
}

}  // namespace ply
