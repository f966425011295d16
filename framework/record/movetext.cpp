#include "record/movetext.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include <plyboard/base/text.hpp>

#include "base/content_lines.hpp"
#include "base/unicode.hpp"
#include "record/tag_text.hpp"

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

/// Where a move with its number first stands in a line, if one does. `wanted` may be 0 for any.
std::size_t numbered_move_in(std::string_view line, int wanted) {
  const std::vector<std::string_view> all = words(line);
  for (std::size_t i = 0; i < all.size(); ++i) {
    std::string_view move = all[i];
    const std::optional<MoveNumber> number = take_move_number(move);
    if (!number || number->number == 0 || (wanted != 0 && number->number != wanted)) continue;
    if (move.empty() && i + 1 < all.size()) move = all[i + 1];
    const bool is_year = move.size() == 4 && parse_integer(move);
    if (std::ranges::any_of(move, is_numeral) && move.find('.') >= move.size() - 1 && !is_year)
      return all[i].data() - line.data();
  }
  return line.size();
}

/// How titles start that have too few words to tell: `B20`, `12.03.2024`, `(1) Ann`, `--`.
bool starts_title(std::string_view line) {
  const std::string_view first = line.substr(0, line.find(' '));
  const bool rest_is_prose = is_prose(line.substr(first.size()));
  const bool is_code = first.size() == 3 && first[0] >= 'A' && first[0] <= 'E' &&
                       is_numeral(first[1]) && is_numeral(first[2]);
  const bool is_count = first.starts_with('(') && first.ends_with(')') &&
                        parse_integer(first.substr(1, first.size() - 2));
  const bool is_date =
      first.size() >= 8 && first.size() <= 10 &&
      std::ranges::count_if(first, is_numeral) == std::ssize(first) - 2 &&
      (parse_integer(first.substr(0, 4)) || parse_integer(first.substr(first.size() - 4)));
  return ((is_code || is_count) && rest_is_prose) || is_date || trim(line) == "--";
}

}  // namespace

std::size_t word_length(std::string_view text) {
  static constexpr auto ends_word = [] {
    std::array<bool, 256> table{};
    for (const char c : std::string_view(" \t\v\f{}()[;$")) table.at(c) = true;
    return table;
  }();
  std::size_t length = 1;
  while (length < text.size()) {
    if (!ends_word[static_cast<unsigned char>(text[length])]) {
      ++length;
    } else if (text[length] == '(' && length + 2 < text.size() && text[length + 2] == ')' &&
               std::isalnum(static_cast<unsigned char>(text[length + 1])) != 0) {
      length += 3;
    } else {
      break;
    }
  }
  return length;
}

std::string_view without_quoting(std::string_view line) {
  if (!line.starts_with('>')) return line;
  return line.substr(std::min(line.find_first_not_of("> "), line.size()));
}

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

std::optional<PerSide<int>> as_scores(std::string_view text) {
  constexpr std::size_t longest = 24;
  if (text.size() > longest) return std::nullopt;
  std::string plain = lower_case(plain_punctuation(text.substr(0, text.find('('))));
  plain.erase(plain.find_last_of("0123456789") + 1);  // such as ` ff` for a forfeit
  const std::size_t middle = plain.find_first_of("-:");
  if (middle == absent) return std::nullopt;
  const auto score = [](std::string_view number) {
    number = trim(number);
    constexpr std::size_t most_digits = 4;
    return number.size() <= most_digits && std::ranges::all_of(number, is_numeral)
               ? parse_integer(number)
               : std::nullopt;
  };
  const auto first = score(std::string_view(plain).substr(0, middle));
  const auto second = score(std::string_view(plain).substr(middle + 1));
  if (!first || !second) return std::nullopt;
  return PerSide<int>{static_cast<int>(*first), static_cast<int>(*second)};
}

std::optional<std::string_view> tagged_result(std::string_view value) {
  if (const std::optional<std::string_view> result = as_result(value)) return result;
  std::string text = lower_case(plain_punctuation(value.substr(0, value.find('('))));
  if (trim(text) == "draw" || trim(text) == "drawn") return "1/2-1/2";
  std::erase_if(text, [](char c) { return is_blank(c) || (c >= 'a' && c <= 'z'); });
  if (text == "+/-" || text == "+-" || text == "+:-") return "1-0";
  if (text == "-/+" || text == "-+" || text == "-:+") return "0-1";
  if (trim(value).empty() || text == "?") return "*";
  return as_result(text) ? as_result(text) : as_two_point_result(text);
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
  // Nor is the `=` of `S-3c=`, where a square ends in its letter: it declines a promotion.
  if (const std::size_t size = word.size(); word.ends_with('=') && size > 2 &&
                                            is_numeral(word[size - 3]) && word[size - 2] >= 'a' &&
                                            word[size - 2] <= 'i')
    return 0;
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

std::size_t prose_length(std::string_view line) {
  constexpr std::size_t longest_title = 1000;
  const std::string_view start = line.substr(0, longest_title);
  if (!is_prose(plain_punctuation(start.substr(0, start.find_first_of("{;([")))) &&
      !starts_title(start))
    return 0;
  return std::min(
      numbered_move_in(start, 1) < start.size() ? numbered_move_in(start, 1) : line.size(),
      line.find("[Event"));
}

std::size_t remark_length(std::string_view text) {
  return text.starts_with('(') && text.find(')') != absent ? text.find(')') + 1
                                                           : prose_length(text);
}

bool holds_numbered_move(std::string_view prose) {
  return numbered_move_in(prose, 0) < prose.size();
}

std::optional<std::string_view> position_in(std::string_view prose) {
  constexpr int slashes_in_fen = 7;
  for (const std::string_view word : words(prose)) {
    if (std::ranges::count(word, '/') == slashes_in_fen && word.find(':') == absent)
      return prose.substr(word.data() - prose.data());
  }
  const std::string label = lower_case(prose.substr(0, 4));
  return label == "fen:" ? std::optional(trim(prose.substr(4))) : std::nullopt;
}

bool is_next_game(std::string_view line, std::string_view comment) {
  if (starts_tag(line))
    return line.starts_with("[Event") || (trim(line).ends_with(']') && line.find('}') == absent);
  if (!line.starts_with("1.") || line.find('}') < line.find('{')) return false;
  comment = trim(comment);
  return as_result(comment.substr(comment.find_last_of(' ') + 1)).has_value();
}

}  // namespace ply
