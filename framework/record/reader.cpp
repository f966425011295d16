#include "record/reader.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"

namespace ply {

namespace {

constexpr std::size_t npos = std::string_view::npos;

std::optional<std::string_view> as_result(std::string_view word, const Record& record) {
  // PDN may count two points to a win. Without a tag to say so, these could be some game's moves.
  const auto is_tagged = [&](std::string_view points) {
    const Tag* tag = word == points ? record.find("Result") : nullptr;
    return tag != nullptr && tag->value == points;
  };
  if (is_tagged("2-0")) return "1-0";
  if (is_tagged("0-2")) return "0-1";
  if (is_tagged("1-1")) return "1/2-1/2";
  if (word == "1-0" || word == "0-1" || word == "*") return word;
  if (word == "1/2-1/2" || word == "1/2") return "1/2-1/2";
  return std::nullopt;
}

/// The standard number of an annotator's mark.
std::optional<std::string> as_glyph(std::string_view mark) {
  static constexpr auto glyphs = std::to_array<std::pair<std::string_view, int>>(
      {{"!", 1},    {"?", 2},   {"!!", 3},   {"??", 4}, {"!?", 5},  {"?!", 6},   {"=", 10},
       {"∞", 13},   {"+=", 14}, {"+/=", 14}, {"⩲", 14}, {"=+", 15}, {"=/+", 15}, {"⩱", 15},
       {"+/-", 16}, {"±", 16},  {"-/+", 17}, {"∓", 17}, {"+-", 18}, {"-+", 19}});
  for (const auto& [spelling, number] : glyphs) {
    if (spelling == mark) return '$' + std::to_string(number);
  }
  return std::nullopt;
}

/// Whether a line opens like `[Name "`, which text inside a comment hardly ever does.
bool starts_tag(std::string_view line) {
  line = trim(line);
  if (!line.starts_with('[') || line.size() < 2 ||
      std::isalpha(static_cast<unsigned char>(line[1])) == 0)
    return false;
  const std::string plain = plain_punctuation(line);
  const std::size_t quote = plain.find('"');
  return quote != npos && words(std::string_view(plain).substr(0, quote)).size() == 1;
}

/// Removes `12.` or `12...` from the front, and tells whether it was there.
bool strip_move_number(std::string_view& word) {
  const std::size_t digits = word.find_first_not_of("0123456789");
  if (digits == npos || word[digits] != '.') return false;
  word.remove_prefix(std::min(word.find_first_not_of('.', digits), word.size()));
  return true;
}

/// Reads a value up to the quote that precedes the closing bracket, and removes all of that.
std::optional<std::string> take_tag_value(std::string_view& text) {
  const auto take_quote = [](std::string_view& from) {
    for (const std::string_view mark : {"\"", "“", "”"}) {
      if (from.starts_with(mark)) return from.remove_prefix(mark.size()), true;
    }
    return false;
  };
  std::string_view rest = trim(text);
  if (!take_quote(rest)) return std::nullopt;
  std::string value;
  while (!rest.empty()) {
    if (std::string_view after = rest; take_quote(after) && trim(after).starts_with(']')) {
      text = text.substr(after.data() - text.data() + after.find(']') + 1);
      return value;
    }
    if ((rest.starts_with("\\\"") && rest != "\\\"]") || rest.starts_with("\\\\"))
      rest.remove_prefix(1);
    value += rest.front();
    rest.remove_prefix(1);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Record> RecordReader::next() {
  record_ = {.source = lines_.name()};
  numbered_ = ended_ = false;
  if (!skip_space()) return std::nullopt;
  record_.offset = line_end_ - 1 - rest_.size();
  while (read_item() && skip_space()) {
  }
  if (record_.tags.empty() && record_.moves.empty() && !record_.flaw && !ended_)
    return std::nullopt;
  if (const Tag* tag = record_.find("Result"); tag != nullptr && !ended_) {
    record_.result = as_result(plain_punctuation(tag->value), record_).value_or("*");
  }
  return std::move(record_);
}

bool RecordReader::next_line() {
  const std::optional<std::string_view> line = lines_.next();
  rest_ = line.value_or("");
  if (line) line_end_ += line->size() + 1;
  return line.has_value();
}

bool RecordReader::skip_space() {
  while (true) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\v\f"), rest_.size()));
    if (!rest_.empty()) return true;
    if (!next_line()) return false;
    if (rest_.starts_with('%')) rest_ = {};
  }
}

// False once the game is complete.
bool RecordReader::read_item() {
  switch (rest_.front()) {
    case '[': return read_tag();
    case '{':
      if (const std::optional<std::string> comment = read_comment())
        add_note(Note::Kind::comment, *comment);
      return true;
    case ';': add_note(Note::Kind::comment, std::exchange(rest_, {}).substr(1)); return true;
    case '(': read_variation(); return true;
    case ')':
    case '}':
      flag(quote(rest_.substr(0, 1)) + " closes nothing", lines_.line_number());
      rest_.remove_prefix(1);
      return true;
    default: return read_word();
  }
}

bool RecordReader::read_tag() {
  if (record_.tags.empty() && !numbered_) {  // what came before was a title
    record_ = {.source = lines_.name(), .offset = line_end_ - 1 - rest_.size()};
  }
  if (!record_.moves.empty() && starts_tag(rest_)) return false;
  std::string_view text = trim(rest_.substr(1));
  const auto name_end = std::ranges::find_if_not(
      text, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
  const std::string name(text.begin(), name_end);
  if (record_.find(name) != nullptr && record_.tags.front().name == name)
    return false;  // a game with no moves

  text = rest_.substr(text.data() - rest_.data() + name.size());
  if (std::optional<std::string> value = take_tag_value(text); value && !name.empty()) {
    record_.tags.push_back({name, std::move(*value), lines_.line_number()});
    rest_ = text;
  } else {
    flag("a tag must read [Name \"value\"], not " + quote(std::exchange(rest_, {})),
         lines_.line_number());
  }
  return true;
}

bool RecordReader::read_word() {
  const std::size_t length = std::min(rest_.find_first_of(" \t{}()[;$", 1), rest_.size());
  const std::string plain = plain_punctuation(rest_.substr(0, length));
  rest_.remove_prefix(length);
  for (std::string_view word : words(plain)) {
    if (const std::optional<std::string_view> result = as_result(word, record_)) {
      record_.result = *result;
      ended_ = true;
    } else {
      numbered_ = strip_move_number(word) || numbered_;
      add_move(word);
    }
  }
  return !ended_;
}

void RecordReader::add_move(std::string_view word) {
  if (word.empty() || word == "e.p.") return;
  if (word.starts_with('$')) return add_note(Note::Kind::glyph, word);
  const std::size_t marks = as_glyph(word) ? 0 : word.find_last_not_of("!?") + 1;
  if (marks > 0)
    record_.moves.push_back(
        {.text = std::string(word.substr(0, marks)), .line = lines_.line_number()});
  if (const std::optional<std::string> glyph = as_glyph(word.substr(marks)))
    add_note(Note::Kind::glyph, *glyph);
}

std::optional<std::string> RecordReader::read_comment() {
  const std::int64_t opened = lines_.line_number();
  std::string text;
  rest_.remove_prefix(1);
  while (rest_.find('}') == npos) {
    text.append(rest_).push_back(' ');
    if (!next_line() || (rest_.starts_with("[Event") && starts_tag(rest_))) {
      flag("the comment is not closed", opened);
      numbered_ = true;
      record_.moves.emplace_back();  // so that the next tag starts a game
      return std::nullopt;
    }
  }
  const std::size_t end = rest_.find('}');
  text.append(rest_.substr(0, end));
  rest_.remove_prefix(end + 1);
  return text;
}

void RecordReader::read_variation() {
  const std::int64_t opened = lines_.line_number();
  std::string text;
  for (int depth = 0; !record_.flaw || text.empty();) {
    if (rest_.empty()) {
      text += ' ';
      if (!next_line() || starts_tag(rest_)) return flag("the variation is not closed", opened);
    } else if (rest_.front() == '{') {
      text += '{' + read_comment().value_or("") + '}';
    } else if (rest_.front() == ';') {
      std::string comment(std::exchange(rest_, {}).substr(1));
      std::ranges::replace(comment, '}', ')');
      text += '{' + comment + '}';
    } else {
      depth += rest_.front() == '(' ? 1 : rest_.front() == ')' ? -1 : 0;
      text += rest_.front();
      rest_.remove_prefix(1);
      if (depth == 0)
        return add_note(Note::Kind::variation, std::string_view(text).substr(1, text.size() - 2));
    }
  }
}

void RecordReader::add_note(Note::Kind kind, std::string_view text) {
  (record_.moves.empty() ? record_.preface : record_.moves.back().notes)
      .push_back({kind, std::string(trim(text))});
}

void RecordReader::flag(std::string cause, std::int64_t line) {
  if (!record_.flaw) record_.flaw = {std::move(cause), line};
}

bool looks_like_record(const std::filesystem::path& file) {
  return looks_like_record(LineReader(file));
}

bool looks_like_record(LineReader lines) {
  while (const std::optional<std::string_view> line = lines.next()) {
    std::string_view text = trim(*line);
    if (starts_tag(text) || (!text.starts_with('.') && strip_move_number(text))) return true;
  }
  return false;
}

}  // namespace ply
