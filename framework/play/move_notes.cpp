#include "play/move_notes.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <plyboard/base/text.hpp>

#include "base/setting.hpp"

namespace ply {

namespace {

/// One comment. `figures` are what an engine's move begins with, as in `+0.35/12 0.104s, n=900`.
struct Comment {
  std::string figures{};
  KeyValues commands{};
  std::string prose{};

  std::string text() const {
    std::string all = figures;
    for (const auto& [name, arguments] : commands) all += fmt::format(" [%{} {}]", name, arguments);
    return std::string(trim(all + ' ' + prose));
  }
};

/// `1/2` in prose is none: a score has a sign or a decimal point.
std::optional<Score> score_before_depth(std::string_view word) {
  const std::size_t slash = word.find('/');
  if (slash == word.npos || word.find_first_of("+-.") > slash ||
      !parse_integer(word.substr(slash + 1)))
    return std::nullopt;
  return parse_score(word.substr(0, slash));
}

bool is_figure(std::string_view word, bool is_first) {
  if (word.ends_with(',')) word.remove_suffix(1);
  if (score_before_depth(word)) return is_first;
  if (word.ends_with('s') && word.find('.') != word.npos)
    return parse_number(word.substr(0, word.size() - 1)).has_value();
  const std::size_t equals = word.find('=');
  return !is_first && equals != word.npos && parse_number(word.substr(equals + 1));
}

/// One figure alone does not count before prose, which may well begin with a score or a time.
std::size_t count_figures(std::span<const std::string_view> parts) {
  std::size_t count = !parts.empty() && parts.front() == "book" ? 1 : 0;
  for (const std::size_t first = count;
       count < parts.size() && is_figure(parts[count], count == first);)
    ++count;
  return count > 1 || parts.size() == 1 ? count : 0;
}

Comment read_comment_parts(std::string_view text) {
  Comment comment;
  std::string rest;
  for (std::size_t start = 0; (start = text.find("[%")) != text.npos;) {
    // SGF's properties have brackets of their own, and a comment to themselves.
    const std::size_t end = text.starts_with("[%sgf ") ? text.rfind(']') : text.find(']', start);
    if (end == text.npos) break;
    const std::string_view inside = text.substr(start + 2, end - start - 2);
    const std::string_view name = inside.substr(0, inside.find(' '));
    comment.commands.emplace_back(name, trim(inside.substr(name.size())));
    rest += text.substr(0, start);
    text.remove_prefix(end + 1);
  }
  rest += text;
  const std::vector<std::string_view> parts = words(rest);
  const std::size_t figures = count_figures(parts);
  comment.figures = fmt::format("{}", fmt::join(std::span(parts).first(figures), " "));
  comment.prose = fmt::format("{}", fmt::join(std::span(parts).subspan(figures), " "));
  return comment;
}

bool is_verdict(std::string_view text) {
  return (text.starts_with("Inaccuracy (") || text.starts_with("Mistake (") ||
          text.starts_with("Blunder (")) &&
         text.ends_with(").") && text.find(" was best (") != text.npos;
}

/// Drops the comments that `change` leaves empty.
void change_comments(std::vector<Note>& notes, const std::function<bool(Comment&)>& change) {
  for (Note& note : notes) {
    if (note.kind == Note::Kind::glyph) continue;
    if (Comment comment = read_comment_parts(note.text); change(comment))
      note.text = comment.text();
  }
  std::erase_if(notes, [](const Note& note) { return note.text.empty(); });
}

}  // namespace

MoveNotes::MoveNotes(std::span<const Note> notes) {
  for (const Note& note : notes) {
    if (note.kind == Note::Kind::glyph) {
      glyphs.push_back(note.text);
      continue;
    }
    const Comment comment = read_comment_parts(note.text);
    commands.insert(commands.end(), comment.commands.begin(), comment.commands.end());
    if (is_verdict(comment.prose)) {
      verdict = comment.prose;
    } else if (!comment.prose.empty()) {
      prose.append(prose.empty() ? "" : "\n").append(comment.prose);
    }
    const std::string_view first =
        std::string_view(comment.figures).substr(0, comment.figures.find_first_of(" ,"));
    if (const std::optional<Score> own = score_before_depth(first)) {
      score = own;
      depth = static_cast<int>(parse_integer(first.substr(first.find('/') + 1)).value_or(0));
    }
  }
}

std::optional<std::string> MoveNotes::command(std::string_view name) const {
  const auto found = std::ranges::find(commands, name, &KeyValues::value_type::first);
  return found != commands.end() ? std::optional(found->second) : std::nullopt;
}

bool MoveNotes::is_annotation() const {
  return !prose.empty() || !glyphs.empty() || command("cal") || command("csl") || command("sgf");
}

std::string without_commands(std::span<const Note> notes) {
  std::string text;
  for (const Note& note : notes) {
    if (note.kind == Note::Kind::glyph) continue;
    Comment comment = read_comment_parts(note.text);
    comment.commands.clear();
    if (const std::string rest = comment.text(); !rest.empty())
      text.append(text.empty() ? "" : " ").append(rest);
  }
  return text;
}

std::optional<Score> parse_score(std::string_view text) {
  if (text.starts_with("+M") || text.starts_with("-M")) {
    const std::int64_t plies = parse_integer(text.substr(2)).value_or(0);
    if (plies <= 0 || plies > Score::decisive / 2) return std::nullopt;
    return Score::mate_in(static_cast<int>(text[0] == '+' ? plies : -plies));
  }
  const std::optional<double> units = parse_number(text.substr(text.starts_with('+') ? 1 : 0));
  if (!units || std::abs(100 * *units) > Score::decisive) return std::nullopt;
  std::optional<Score> score(std::in_place);
  score->hundredths = static_cast<int>(std::lround(100 * *units));
  return score;
}

void set_prose(std::vector<Note>& notes, std::string_view text) {
  change_comments(notes, [](Comment& comment) {
    return !is_verdict(comment.prose) && !std::exchange(comment.prose, {}).empty();
  });
  for (const std::string_view line : split(text, '\n')) {
    const Note::Kind kind =
        line.find('}') != line.npos ? Note::Kind::line_comment : Note::Kind::comment;
    if (!trim(line).empty()) notes.push_back({kind, std::string(trim(line))});
  }
}

void drop_figures(std::vector<Note>& notes) {
  change_comments(notes, [](Comment& comment) {
    comment.figures.clear();
    std::erase_if(comment.commands,
                  [](const auto& one) { return one.first == "clk" || one.first == "emt"; });
    return true;
  });
}

void set_command(std::vector<Note>& notes, std::string_view name, std::string_view arguments) {
  change_comments(notes, [name](Comment& comment) {
    return std::erase_if(comment.commands, [name](const auto& one) { return one.first == name; }) >
           0;
  });
  notes.push_back({.text = fmt::format("[%{} {}]", name, arguments)});
}

}  // namespace ply
