#include "game/sgf_notes.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"

namespace ply::sgf {

namespace {

constexpr std::string_view kept_command = "[%sgf ";
constexpr std::string_view clock_command = "[%clk ";

struct Judgement {
  std::string_view glyph;
  std::string_view property;
  std::string_view value;
};
constexpr std::array judgements{Judgement{"$1", "TE", "1"}, Judgement{"$2", "BM", "1"},
                                Judgement{"$3", "TE", "2"}, Judgement{"$4", "BM", "2"},
                                Judgement{"$5", "IT", ""},  Judgement{"$6", "DO", ""}};

std::string_view time_left_of(Side side) { return side == Side::first ? "BL" : "WL"; }

bool is_digits(std::string_view text) {
  constexpr std::size_t most = 9;
  return !text.empty() && text.size() <= most &&
         text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Removes and returns the `.7` of `58.7`.
std::string_view take_fraction(std::string_view& number) {
  const std::size_t point = number.find('.');
  if (point == std::string_view::npos || !is_digits(number.substr(point + 1))) return {};
  return std::exchange(number, number.substr(0, point)).substr(point);
}

std::optional<std::string> as_clock(std::string_view seconds) {
  const std::string_view fraction = take_fraction(seconds);
  if (!is_digits(seconds)) return std::nullopt;
  const std::int64_t whole = *parse_integer(seconds);
  return fmt::format("{}{}:{:02}:{:02}{}]", clock_command, whole / 3600, whole / 60 % 60,
                     whole % 60, fraction);
}

/// Removes a clock's reading from a comment, and returns it in seconds.
std::optional<std::string> take_seconds(std::string& comment) {
  const std::size_t start = comment.find(clock_command);
  const std::size_t end = comment.find(']', start);
  if (end == std::string::npos) return std::nullopt;
  std::string_view time = std::string_view(comment).substr(0, end).substr(start);
  time.remove_prefix(clock_command.size());
  const std::string_view fraction = take_fraction(time);
  const std::vector<std::string_view> parts = split(time, ':');
  if (parts.size() > 3 || !std::ranges::all_of(parts, is_digits)) return std::nullopt;
  std::int64_t whole = 0;
  for (const std::string_view part : parts) whole = 60 * whole + *parse_integer(part);
  std::string seconds = fmt::format("{}{}", whole, fraction);
  comment = std::string(trim(comment.erase(start, end + 1 - start)));
  return seconds;
}

Note comment_note(std::string_view line) {
  std::string text = printable(line);
  text.erase(text.find_last_not_of(' ') + 1);
  if (text.starts_with('$') && is_digits(text.substr(1))) return {Note::Kind::glyph, text};
  const bool has_brace = text.find('}') != std::string::npos;
  return {has_brace ? Note::Kind::line_comment : Note::Kind::comment, std::move(text)};
}

// A note is one line, so a line break within a value becomes `\n`, which SGF has no use for.
Note kept_note(const std::vector<Property>& properties, std::string_view opening) {
  std::string text = std::string(kept_command).append(opening);
  for (const Property& property : properties) {
    for (const char c : write_property(property)) c == '\n' ? text += "\\n" : text += c;
  }
  return comment_note(text + ']');
}

/// The nodes in a kept note, of which the first is the one under way; none in any other note.
Tree kept_in(std::string_view note) {
  if (!note.starts_with(kept_command) || !note.ends_with(']')) return {};
  std::string text = "(;";
  for (std::size_t at = kept_command.size(); at + 1 < note.size(); ++at) {
    if (note[at] != '\\') {
      text += note[at];
    } else {
      ++at;
      note[at] == 'n' ? text += '\n' : text += note.substr(at - 1, 2);
    }
  }
  try {
    return parse_tree(text + ')', 0);
  } catch (const Error&) {
    return {};
  }
}

void add_comment_lines(Node& node, std::vector<Note>& notes) {
  for (const std::string& value : node.take("C").value_or(Property{}).values) {
    std::string text = unescape(value);
    text.erase(text.find_last_not_of(" \n") + 1);
    if (text.empty()) continue;
    for (const std::string_view line : split(text, '\n')) notes.push_back(comment_note(line));
  }
}

void add_comment_line(Node& node, std::string_view line) {
  const auto comment = std::ranges::find(node.properties, "C", &Property::name);
  if (comment == node.properties.end()) return node.add("C", line);
  comment->values.back() += '\n' + escape(line);
}

bool add_kept(std::string_view note, const std::function<bool(const Property&)>& allowed,
              std::vector<Node>& nodes) {
  const Tree kept = kept_in(note);
  const auto is_allowed = [&](const Node& node) {
    return std::ranges::all_of(node.properties, allowed);
  };
  if (kept.empty() || !std::ranges::all_of(kept, is_allowed)) return false;
  for (const Node& node : kept) {
    if (&node != &kept.front() || (nodes.empty() && !node.properties.empty())) nodes.emplace_back();
    for (const Property& property : node.properties) nodes.back().properties.push_back(property);
  }
  return true;
}

bool add_judgement(std::string_view glyph, Node& node) {
  const auto* found = std::ranges::find(judgements, glyph, &Judgement::glyph);
  const auto is_there = [&](const Judgement& one) { return node.find(one.property) != nullptr; };
  if (found == judgements.end() || std::ranges::any_of(judgements, is_there)) return false;
  node.add(found->property, found->value);
  return true;
}

}  // namespace

void add_notes(Node node, std::optional<Side> mover, std::vector<Note>& notes) {
  for (const Judgement& judgement : judgements) {
    const Property* found = mover ? node.find(judgement.property) : nullptr;
    if (found == nullptr || found->simple_text() != judgement.value) continue;
    notes.push_back({Note::Kind::glyph, std::string(judgement.glyph)});
    node.take(judgement.property);
  }
  add_comment_lines(node, notes);
  if (const Property* left = mover ? node.find(time_left_of(*mover)) : nullptr) {
    if (std::optional<std::string> clock = as_clock(left->simple_text())) {
      notes.push_back({.text = std::move(*clock)});
      node.take(time_left_of(*mover));
    }
  }
  if (!node.properties.empty()) notes.push_back(kept_note(node.properties, ""));
}

void add_notes_of_next_node(Node node, std::vector<Note>& notes) {
  std::vector<Note> lines;
  add_comment_lines(node, lines);
  if (lines.empty() && node.properties.empty()) return;
  notes.push_back(kept_note(node.properties, ";"));
  notes.insert(notes.end(), lines.begin(), lines.end());
}

void add_properties(const std::vector<Note>& notes, std::optional<Side> mover,
                    const std::function<bool(const Property&)>& allowed, std::vector<Node>& nodes) {
  const std::size_t count = nodes.size();
  for (const Note& note : notes) {
    if (add_kept(note.text, allowed, nodes)) continue;
    if (nodes.empty()) nodes.emplace_back();
    Node& node = nodes.back();
    const bool has_move = mover && nodes.size() == count;
    if (has_move && note.kind == Note::Kind::glyph && add_judgement(note.text, node)) continue;
    std::string text = printable(note.text);
    if (has_move && node.find(time_left_of(*mover)) == nullptr) {
      if (const std::optional<std::string> seconds = take_seconds(text)) {
        node.add(time_left_of(*mover), *seconds);
        if (text.empty()) continue;
      }
    }
    add_comment_line(node, text);
  }
}

}  // namespace ply::sgf
