#include "config/yaml_text.hpp"

#include <algorithm>

#include <plyboard/base/text.hpp>

#include "base/content_lines.hpp"
#include "base/unicode.hpp"

namespace ply {

namespace {

constexpr std::size_t nowhere = std::string_view::npos;

std::string with_plain_spaces(std::string_view line) {
  std::string plain;
  while (!line.empty()) {
    const bool no_break = line.starts_with("\u00a0") || line.starts_with("\u202f");
    plain += no_break ? ' ' : line.front();
    line.remove_prefix(!no_break ? 1 : line.starts_with("\u00a0") ? 2 : 3);
  }
  return plain;
}

void straighten_bullet(std::string& line) {
  const std::size_t indent = std::min(line.find_first_not_of(' '), line.size());
  for (const std::string_view bullet : {"– ", "— ", "− ", "‐ ", "‑ ", "• "}) {
    if (line.compare(indent, bullet.size(), bullet) == 0) line.replace(indent, bullet.size(), "- ");
  }
}

constexpr std::size_t curly_bytes = 3;

/// Where the value ends that a curly quote opens at the front of `text`, if one does.
std::size_t closing_quote(std::string_view text) {
  const auto is_curly = [text](std::size_t at) {
    const std::string plain = plain_punctuation(text.substr(at, curly_bytes));
    return text[at] == '\xe2' && (plain == "\"" || plain == "'");
  };
  if (!is_curly(0)) return nowhere;
  constexpr std::size_t longest_value = 4096;
  for (std::size_t at = curly_bytes; at < std::min(text.size(), longest_value); ++at) {
    if (text[at] != '\xe2' || !is_curly(at)) continue;
    const std::size_t next = text.find_first_not_of(' ', at + curly_bytes);
    if (next == nowhere || std::string_view(",:]}#").find(text[next]) != nowhere) return at;
  }
  return nowhere;
}

// Anything after a straight quote may be inside it, where curly ones are text.
std::string straighten_quotes(std::string_view line) {
  std::string plain;
  bool value_starts = true;
  while (!line.empty() && line.front() != '"' && line.front() != '\'') {
    const std::size_t end = value_starts && line.front() == '\xe2' ? closing_quote(line) : nowhere;
    if (end == nowhere) {
      if (line.front() != ' ')
        value_starts = std::string_view(":-,[{").find(line.front()) != nowhere;
      plain += line.front();
      line.remove_prefix(1);
      continue;
    }
    plain += '\'';
    for (const char c : line.substr(curly_bytes, end - curly_bytes))
      plain.append(c == '\'' ? 2 : 1, c);
    plain += '\'';
    line.remove_prefix(end + curly_bytes);
  }
  return plain.append(line);
}

// `seed 5` and `seed=5` are settings that lack a colon, and must not vanish as titles.
bool is_title(std::string_view line) {
  if (line.find_first_of("{[\"'%-") == 0 || line.find(": ") != nowhere || line.ends_with(':') ||
      !is_prose(line))
    return false;
  const std::size_t word_end = std::min(line.find_first_of(" =:"), line.size());
  const bool names_key =
      std::ranges::count(config_keys(), lower_case(line.substr(0, word_end))) > 0;
  return !names_key || (words(line).size() > 2 && line.find_first_of("=:/+") == nowhere);
}

}  // namespace

std::string repair_pasted_yaml(std::string_view text) {
  std::string repaired;
  bool in_head = true;
  for (const std::string_view written : split(text, '\n')) {
    std::string line = with_plain_spaces(written);
    straighten_bullet(line);
    if (line.starts_with("```")) line.clear();
    if (const std::string_view content = trim(line); !content.empty() && content.front() != '#') {
      in_head = in_head && is_title(content);
      repaired += in_head ? "" : straighten_quotes(line);
    } else {
      repaired += line;
    }
    repaired += '\n';
  }
  return repaired;
}

}  // namespace ply
