#include "record/reader.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>
#include <plyboard/base/text.hpp>

#include "base/content_lines.hpp"
#include "base/unicode.hpp"

namespace ply {

namespace {

using Limits = RecordLimits;
constexpr std::size_t npos = std::string_view::npos;
constexpr std::string_view too_much_text = "the game has more than {} bytes of text";

bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

std::size_t word_length(std::string_view text) {
  static constexpr auto ends_word = [] {
    std::array<bool, 256> table{};
    for (const char c : std::string_view(" \t\v\f{}()[;$")) table.at(c) = true;
    return table;
  }();
  std::size_t length = 1;
  while (length < text.size() && !ends_word[static_cast<unsigned char>(text[length])]) ++length;
  return length;
}

bool decides_the_game(const Tag& tag) {
  const std::string name = lower_case(tag.name);
  return name == "fen" || name == "result" || name == "variant";
}

}  // namespace

std::optional<Record> RecordReader::next() {
  record_ = {.source = lines_.name()};
  game_ = {};
  constexpr std::size_t usual_plies = 128;
  constexpr std::size_t usual_tags = 16;
  game_.open.front().moves.reserve(usual_plies);
  record_.tags.reserve(usual_tags);
  while (skip_space() && read_item()) starts_line_ = false;
  return finish();
}

bool RecordReader::next_line() {
  after_blank_ = starts_line_ && rest_.empty();
  starts_line_ = true;
  rest_ = {};
  try {
    const std::optional<std::string_view> line = lines_.next();
    if (!line) return false;
    rest_ = *line;
    line_end_ += line->size() + 1;
  } catch (const LineError& error) {
    if (error.line() == 1) throw;
    flag(error.cause(), error.line());
    game_.has_movetext = game_.has_movetext || record_.tags.empty();
  }
  return true;
}

bool RecordReader::skip_space() {
  while (true) {
    while (!rest_.empty() && is_blank(rest_.front())) rest_.remove_prefix(1);
    if (!rest_.empty()) return true;
    if (!next_line()) return false;
    if (rest_.starts_with('%')) rest_ = {};
  }
}

bool RecordReader::read_item() {
  switch (rest_.front()) {
    case '[': return read_tag();
    case '{': read_comment(); return true;
    case ';': read_line_comment(); return true;
    case '(': open_variation(); return true;
    case ')': close_variation(); return true;
    case '}':
      flag("'}' closes nothing");
      rest_.remove_prefix(1);
      return true;
    default: return (starts_line_ && read_prose()) || read_word();
  }
}

bool RecordReader::read_tag() {
  if (game_.has_movetext) {
    if (starts_tag(rest_)) return false;
    flag(quote(rest_.substr(0, word_length(rest_))) +
         " stands among the moves; a comment needs braces, and a variation round brackets");
    rest_.remove_prefix(1);
    return true;
  }
  std::string_view rest = rest_;
  std::optional<Tag> tag = take_tag(rest);
  if (!tag) {
    flag("a tag must read [Name \"value\"], not " + quote(std::exchange(rest_, {})));
    return true;
  }
  if (const Tag* earlier = record_.find(tag->name)) {
    if (earlier == record_.tags.data()) return false;  // the game before had no moves
    if (decides_the_game(*tag) && earlier->value != tag->value)
      flag(fmt::format("the {} tag is given twice, with different values", tag->name));
  }
  mark_start();
  rest_ = rest;
  tag->line = lines_.line_number();
  if (within(record_.tags.size() + 1, Limits::tags, "the game has more than {} tags") &&
      within(game_.text_bytes += tag->value.size(), Limits::text_bytes, too_much_text) &&
      within(tag->name.size() + tag->value.size(), Limits::comment_bytes,
             "the tag is longer than {} bytes")) {
    record_.tags.push_back(std::move(*tag));
  }
  return true;
}

// Once a game has begun, only a paragraph of its own can be told from mistyped moves.
bool RecordReader::read_prose() {
  if (!game_.opened_at.empty() || (game_.has_movetext && !after_blank_)) return false;
  if (game_.has_movetext || !record_.tags.empty()) {
    const std::string_view first = rest_.substr(0, word_length(rest_));
    if (!after_blank_ || first.size() < 3 || !is_plain_word(first) ||
        record_.find("Game") != nullptr)
      return false;
  }
  const std::size_t length = prose_length(rest_);
  if (length == 0) return false;
  if (prose_.size() < Limits::comment_bytes / 2)
    prose_.append(prose_.empty() ? "" : " ")
        .append(trim(rest_.substr(0, std::min(length, Limits::comment_bytes / 4))));
  rest_.remove_prefix(length);
  return true;
}

bool RecordReader::read_word() {
  const std::size_t length = word_length(rest_);
  const std::string_view word = rest_.substr(0, length);
  if (restarts_numbering(word)) return false;
  mark_start();
  rest_.remove_prefix(length);
  if (!within(length, Limits::word_bytes, "a word is longer than {} bytes"))
    game_.has_movetext = true;
  if (length > Limits::word_bytes) return true;
  if (is_ascii(word)) return read_plain_word(word);
  const std::string plain = plain_punctuation(word);
  return std::ranges::all_of(words(plain),
                             [this](std::string_view part) { return read_plain_word(part); });
}

// Games with neither tags nor result markers are told apart only by their numbers.
bool RecordReader::restarts_numbering(std::string_view word) const {
  return word.starts_with("1.") && !word.starts_with("1..") && game_.opened_at.empty() &&
         game_.highest_number > 1 && (starts_line_ || !prose_.empty()) &&
         (record_.tags.empty() || after_blank_ || !prose_.empty());
}

bool RecordReader::read_plain_word(std::string_view word) {
  keep_prose();
  game_.has_movetext = true;
  const bool in_main_line = game_.opened_at.empty();
  if (const std::optional<std::string_view> result = take_result(word)) {
    if (!in_main_line) return add_note(Note::Kind::comment, *result), true;
    record_.result = *result;
    game_.ended = true;
    return false;
  }
  if (in_main_line && rest_.starts_with(')') && parse_integer(word)) {  // a number, as in `1) e4`
    rest_.remove_prefix(1);
    return true;
  }
  if (const std::optional<MoveNumber> number = take_move_number(word)) {
    const int counted = number->number == 0 && game_.number ? game_.number->number : number->number;
    game_.number = {counted, number->number == 0 ? Side::second : number->side};
    if (in_main_line) game_.highest_number = std::max(game_.highest_number, counted);
  }
  if (!word.empty()) add_move(word);
  return true;
}

std::optional<std::string_view> RecordReader::take_result(std::string_view word) {
  if (word.front() > '2' || word.back() == '.')
    return word == "=-=" ? as_result(word) : std::nullopt;
  constexpr std::size_t longest_spaced = 16;
  if (rest_.size() < longest_spaced && !rest_.empty()) {  // as in `1 - 0`
    std::string joined = std::string(word) + plain_punctuation(rest_);
    std::erase_if(joined, is_blank);
    if (const std::optional<std::string_view> result = as_result(joined)) return rest_ = {}, result;
  }
  if (const std::optional<std::string_view> result = as_result(word)) return result;
  const std::optional<std::string_view> doubled = as_two_point_result(word);
  const Tag* tag = doubled ? record_.find("Result") : nullptr;
  return tag != nullptr && (tag->value == word || tag->value == doubled) &&
                 record_.find("Game") == nullptr
             ? doubled
             : std::nullopt;
}

void RecordReader::add_move(std::string_view word) {
  if (word.ends_with(',')) word.remove_suffix(1);
  if (word.starts_with('$')) {
    if (!parse_integer(word.substr(1))) flag("a glyph is $ and a number, not " + quote(word));
    return add_note(Note::Kind::glyph, word);
  }
  std::string_view move = word;
  while (const std::size_t length = trailing_mark_length(move)) move.remove_suffix(length);
  if (!is_move_suffix(move) &&
      within(++game_.plies, Limits::plies, "the game has more than {} plies")) {
    const MoveNumber number = std::exchange(game_.number, std::nullopt).value_or(MoveNumber{});
    RecordMove& entry = game_.open.back().moves.emplace_back();
    entry.text.append(move);
    entry.side = number.side;
    entry.number = number.number;
    entry.line = lines_.line_number();
  }
  for (std::string_view marks = word.substr(move.size()); !marks.empty();) {
    std::size_t length = marks.size();
    while (length > 1 && !as_glyph(marks.substr(0, length))) --length;
    if (const auto glyph = as_glyph(marks.substr(0, length))) add_note(Note::Kind::glyph, *glyph);
    marks.remove_prefix(length);
  }
}

void RecordReader::read_comment() {
  const std::int64_t opened = lines_.line_number();
  std::string text;
  rest_.remove_prefix(1);
  while (rest_.find('}') == npos) {
    if (text.size() <= Limits::comment_bytes) text.append(rest_).push_back(' ');
    const bool blank = trim(rest_).empty();
    if (!next_line() || (starts_tag(rest_) && (blank || rest_.starts_with("[Event")))) {
      game_.has_movetext = true;  // so that the tag starts a game
      return flag("the comment is not closed", opened);
    }
  }
  const std::string_view last_part = rest_.substr(0, rest_.find('}'));
  rest_.remove_prefix(last_part.size() + 1);
  add_note(Note::Kind::comment, text.empty() ? last_part : text.append(last_part));
}

void RecordReader::read_line_comment() {
  const std::string_view text = std::exchange(rest_, {}).substr(1);
  add_note(text.find('}') == npos ? Note::Kind::comment : Note::Kind::line_comment, text);
}

void RecordReader::open_variation() {
  rest_.remove_prefix(1);
  if (within(game_.opened_at.size() + 1, Limits::nesting,
             "variations are nested more than {} deep") &&
      within(++game_.notes, Limits::notes, "the game has more than {} notes")) {
    game_.opened_at.push_back(lines_.line_number());
    game_.open.emplace_back();
  }
}

void RecordReader::close_variation() {
  rest_.remove_prefix(1);
  if (game_.opened_at.empty()) return flag("')' closes nothing");
  Variation closed = std::move(game_.open.back());
  game_.open.pop_back();
  game_.opened_at.pop_back();
  std::vector<RecordMove>& moves = game_.open.back().moves;
  if (moves.empty()) return add_note(Note::Kind::comment, write_variation(closed));
  if (!closed.moves.empty() || !closed.preface.empty())
    moves.back().variations.push_back(std::move(closed));
}

void RecordReader::add_note(Note::Kind kind, std::string_view text) {
  if (!within(text.size(), Limits::comment_bytes, "the comment is longer than {} bytes") ||
      !within(game_.text_bytes += text.size(), Limits::text_bytes, too_much_text) ||
      !within(++game_.notes, Limits::notes, "the game has more than {} notes")) {
    return;
  }
  if (notes_ == Notes::dropped) return;
  Variation& line = game_.open.back();
  RecordMove* move = line.moves.empty() ? nullptr : &line.moves.back();
  (move == nullptr                                         ? line.preface
   : move->variations.empty() || kind == Note::Kind::glyph ? move->notes
                                                           : move->variations.back().after)
      .push_back({kind, std::string(trim(text))});
}

void RecordReader::keep_prose() {
  if (!prose_.empty()) add_note(Note::Kind::comment, std::exchange(prose_, {}));
}

void RecordReader::mark_start() {
  if (record_.first_line != 0) return;
  record_.first_line = lines_.line_number();
  record_.offset = line_end_ - 1 - rest_.size();
  keep_prose();
}

std::optional<Record> RecordReader::finish() {
  while (game_.ended && (trim(rest_).starts_with('{') || trim(rest_).starts_with(';'))) {
    skip_space();
    read_item();
  }
  if (game_.ended) {
    starts_line_ = false;
    const std::size_t remark = prose_length(rest_);  // as in `1-0 White lost on time`
    if (remark > 0) add_note(Note::Kind::comment, rest_.substr(0, remark));
    rest_.remove_prefix(remark);
  }
  if (!game_.opened_at.empty()) flag("the variation is not closed", game_.opened_at.back());
  if (record_.tags.empty() && game_.plies == 0 && !record_.flaw && !game_.ended)
    return std::nullopt;
  record_.preface = std::move(game_.open.front().preface);
  record_.moves = std::move(game_.open.front().moves);
  settle_result();
  return std::move(record_);
}

void RecordReader::settle_result() {
  const Tag* tag = record_.find("Result");
  if (tag == nullptr) return;
  std::string written = plain_punctuation(tag->value);
  std::erase_if(written, is_blank);
  const std::string_view tagged =
      as_result(written).value_or(as_two_point_result(written).value_or("*"));
  if (record_.result == "*") record_.result = tagged;
  if (tagged != "*" && tagged != record_.result) {
    flag(fmt::format("the Result tag says {}, but the moves end with {}", tagged, record_.result),
         tag->line);
  }
}

void RecordReader::flag(std::string cause, std::int64_t line) {
  if (!record_.flaw) record_.flaw = {std::move(cause), line};
}

void RecordReader::flag_excess(std::string_view what, std::size_t limit) {
  if (!record_.flaw) flag(fmt::format(fmt::runtime(what), limit));
}

bool looks_like_record(const std::filesystem::path& file) {
  return looks_like_record(LineReader(file));
}

bool looks_like_record(LineReader lines) {
  while (const std::optional<std::string_view> line = lines.next()) {
    std::string_view text = trim(*line);
    if (starts_tag(text) || (!text.starts_with('.') && take_move_number(text))) return true;
  }
  return false;
}

}  // namespace ply
