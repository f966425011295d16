// The moves and notes of a game. game_bounds.cpp finds where games begin and end.

#include "record/reader.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"
#include "record/tag_text.hpp"

namespace ply {

namespace {

using Limits = RecordLimits;
constexpr std::size_t npos = std::string_view::npos;
}  // namespace

std::optional<Record> RecordReader::next() {
  record_ = {.source = lines_.name()};
  game_ = {};
  if (!later_games_.empty()) return next_of_the_later_games();
  constexpr std::size_t usual_plies = 128;
  constexpr std::size_t usual_tags = 16;
  game_.open.front().moves.reserve(usual_plies);
  record_.tags = std::exchange(next_tags_, {});
  record_.tags.reserve(usual_tags);
  if (!record_.tags.empty())
    record_.first_line = record_.tags.front().line,
    record_.first_line_bytes = paragraph_line_bytes_;
  while (skip_space()) {
    if (starts_line_ && !has_begun() && read_other_syntax()) break;
    if (!read_item()) break;
    starts_line_ = false;
  }
  return finish();
}

bool RecordReader::next_line() {
  after_blank_ = starts_line_ && rest_.empty();
  starts_line_ = true;
  rest_ = matched_text_ = {};
  try {
    std::optional<std::string_view> line = lines_.next();
    if (!line) return false;
    if (line->starts_with("[Event ")) line = lines_.afresh();
    if (const std::optional<std::string> encoding = lines_.encoding_in_doubt())
      warn(fmt::format("this looks like neither UTF-8 nor {}; save the file as UTF-8", *encoding));
    rest_ = without_quoting(*line);
    matched_text_ = *line;
    matched_bytes_ = lines_.bytes();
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
    if (rest_.starts_with('%') || rest_.starts_with("```")) rest_ = {};
  }
}

bool RecordReader::read_item() {
  switch (rest_.front()) {
    case '[': return read_tag();
    case '{': return read_comment();
    case ';': read_line_comment(); return true;
    case '(':
      if (!read_bracketed_marks() && (!starts_line_ || !read_prose())) open_variation();
      return true;
    case ')': return close_variation();
    case '}':
      flag("'}' closes nothing");
      rest_.remove_prefix(1);
      return true;
    default:
      if (starts_setup(rest_)) return read_setup(), true;
      return (starts_line_ && read_prose()) || read_word();
  }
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

bool RecordReader::read_plain_word(std::string_view word) {
  const bool in_main_line = game_.opened_at.empty();
  if (const std::optional<std::string_view> result = take_result(word)) {
    game_.open_result = *result;
    if (!in_main_line) return add_note(Note::Kind::comment, *result), true;
    if (!has_begun()) {  // part of a title
      record_.first_line = 0;
      return set_aside(*result), true;
    }
    return end_with(*result);
  }
  keep_heading();
  game_.has_movetext = true;
  std::optional<MoveNumber> number = take_move_number(word);
  if (!number && in_main_line && rest_.starts_with(')') && word.size() < 6 &&
      parse_integer(word)) {  // as in `1) e4`
    number = {static_cast<int>(*parse_integer(std::exchange(word, {})))};
    rest_.remove_prefix(1);
  }
  if (number) {
    const int counted = number->number == 0 && game_.number ? game_.number->number : number->number;
    game_.number = {counted, number->number == 0 ? Side::second : number->side};
    if (in_main_line) game_.highest_number = std::max(game_.highest_number, counted);
  }
  if (!word.empty()) add_padded_move(word);
  return true;
}

// Draughts databases pad a square to two columns: `1- 7`, `18x 9`.
void RecordReader::add_padded_move(std::string_view word) {
  if (!(word.ends_with('-') || word.ends_with('x')) || word.front() < '1' || word.front() > '9')
    return add_move(word);
  std::string whole(word);
  while ((whole.ends_with('-') || whole.ends_with('x')) && rest_.size() > 1 && rest_[0] == ' ' &&
         rest_[1] >= '1' && rest_[1] <= '9' && whole.size() < Limits::word_bytes) {
    const std::size_t length =
        std::min<std::size_t>(word_length(rest_.substr(1)), Limits::word_bytes);
    whole += rest_.substr(1, length);
    rest_.remove_prefix(1 + length);
  }
  add_move(whole);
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
  return doubled && record_.find("Game") == nullptr ? doubled : std::nullopt;
}

void RecordReader::add_move(std::string_view word) {
  if (word.ends_with(',') || word.ends_with(':')) word.remove_suffix(1);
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
  add_marks(word.substr(move.size()));
}

void RecordReader::add_marks(std::string_view marks) {
  while (!marks.empty()) {
    std::size_t length = marks.size();
    while (length > 1 && !as_glyph(marks.substr(0, length))) --length;
    if (const auto glyph = as_glyph(marks.substr(0, length))) add_note(Note::Kind::glyph, *glyph);
    marks.remove_prefix(length);
  }
}

// PDN writes `11-15(!)`.
bool RecordReader::read_bracketed_marks() {
  constexpr std::size_t longest = 16;
  const std::size_t end = rest_.substr(0, longest).find(')');
  if (end == npos || !game_.has_movetext) return false;
  const std::string_view marks = trim(rest_.substr(1, end - 1));
  std::string_view other = marks;
  while (const std::size_t length = trailing_mark_length(other)) other.remove_suffix(length);
  if (marks.empty() || !other.empty()) return false;
  rest_.remove_prefix(end + 1);
  add_marks(marks);
  return true;
}

// PDN's `/FEN "B:W18:B14"/` changes the board in the middle of a game.
void RecordReader::read_setup() {
  mark_start();
  keep_heading();
  game_.has_movetext = true;
  const std::optional<std::string> position = take_setup(rest_);
  if (!position)
    return flag("a set-up must read /FEN \"position\"/, not " + quote(std::exchange(rest_, {})));
  game_.text_bytes += position->size();
  if (within(game_.text_bytes, Limits::text_bytes, "the game has more than {} bytes of text") &&
      within(++game_.plies, Limits::plies, "the game has more than {} plies")) {
    game_.number.reset();
    game_.open.back().moves.push_back(
        {.text = printable(*position), .line = lines_.line_number(), .is_setup = true});
  }
}

bool RecordReader::read_comment() {
  const std::int64_t opened = lines_.line_number();
  std::string text;
  rest_.remove_prefix(1);
  while (rest_.find('}') == npos) {
    if (text.size() <= Limits::comment_bytes) text.append(rest_).push_back(' ');
    if (!next_line() || is_next_game(rest_, text))
      return flag("the comment is not closed", opened), false;
  }
  const std::string_view last_part = rest_.substr(0, rest_.find('}'));
  rest_.remove_prefix(last_part.size() + 1);
  add_note(Note::Kind::comment, text.empty() ? last_part : text.append(last_part));
  return true;
}

void RecordReader::read_line_comment() {
  const std::string_view text = trim(std::exchange(rest_, {}).substr(1));
  std::string_view after_number = text;
  if (const std::optional<MoveNumber> number = take_move_number(after_number);
      number && !starts_line_ && number->number == game_.highest_number + 1)
    warn("all after ';' is a comment, though it looks like more moves");
  add_note(text.find('}') == npos ? Note::Kind::comment : Note::Kind::line_comment, text);
}

void RecordReader::open_variation() {
  rest_.remove_prefix(1);
  game_.open_result.clear();
  if (within(game_.opened_at.size() + 1, Limits::nesting,
             "variations are nested more than {} deep") &&
      within(++game_.notes, Limits::notes, "the game has more than {} notes")) {
    game_.opened_at.push_back(lines_.line_number());
    game_.open.emplace_back();
  }
}

bool RecordReader::close_variation() {
  rest_.remove_prefix(1);
  if (game_.opened_at.empty()) return flag("')' closes nothing"), true;
  Variation closed = std::move(game_.open.back());
  game_.open.pop_back();
  game_.opened_at.pop_back();
  std::vector<RecordMove>& moves = game_.open.back().moves;
  const bool is_result =
      game_.opened_at.empty() && closed.moves.empty() && !game_.open_result.empty();
  if (is_result && !moves.empty() && trim(rest_).empty())
    return end_with(game_.open_result);  // `(1-0)`
  if (moves.empty()) {
    add_note(Note::Kind::comment, write_variation(closed));
  } else if (!closed.moves.empty() || !closed.preface.empty()) {
    moves.back().variations.push_back(std::move(closed));
  }
  return true;
}

void RecordReader::add_note(Note::Kind kind, std::string_view text) {
  game_.text_bytes += text.size();
  if (!within(text.size(), Limits::comment_bytes, "the comment is longer than {} bytes") ||
      !within(game_.text_bytes, Limits::text_bytes, "the game has more than {} bytes of text") ||
      !within(++game_.notes, Limits::notes, "the game has more than {} notes")) {
    return;
  }
  if (notes_ == Notes::dropped) return;
  if (game_.is_behind) return heading_.push_back({kind, std::string(trim(text))});
  Variation& line = game_.open.back();
  RecordMove* move = line.moves.empty() ? nullptr : &line.moves.back();
  (move == nullptr                                         ? line.preface
   : move->variations.empty() || kind == Note::Kind::glyph ? move->notes
                                                           : move->variations.back().after)
      .push_back({kind, std::string(trim(text))});
}

void RecordReader::flag(std::string cause, std::int64_t line) {
  if (!record_.flaw) record_.flaw = {std::move(cause), line};
}

void RecordReader::warn(const std::string& text) {
  if (record_.doubts.empty()) record_.doubts.push_back(lines_.place() + ": " + text);
}

void RecordReader::flag_excess(std::string_view what, std::size_t limit) {
  if (!record_.flaw) flag(fmt::format(fmt::runtime(what), limit));
}

}  // namespace ply
