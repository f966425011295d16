// Where the games of a record file begin and end: tags, titles, numbering and results.

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/content_lines.hpp"
#include "base/unicode.hpp"
#include "record/reader.hpp"
#include "record/tag_text.hpp"

namespace ply {

namespace {

bool decides_the_game(const Tag& tag) {
  const std::string name = lower_case(tag.name);
  return name == "fen" || name == "result" || name == "variant";
}

bool is_whole_tag(std::string_view line) { return take_tag(line) && trim(line).empty(); }

}  // namespace

bool RecordReader::read_tag() {
  if (game_.has_movetext) {
    if (starts_tag(rest_) || (starts_line_ && is_whole_tag(rest_))) return false;
    flag(quote(rest_.substr(0, word_length(rest_))) +
         " stands among the moves; a comment needs braces, and a variation round brackets");
    rest_.remove_prefix(1);
    return true;
  }
  std::string_view rest = rest_;
  std::optional<Tag> tag = take_tag(rest);
  if (!tag) return read_odd_tag(), true;
  const std::string written_name = std::exchange(tag->name, proper_tag_name(tag->name));
  if (starts_line_ && after_blank_) {
    game_.paragraph_tag = record_.tags.size();
    paragraph_line_bytes_ = rest_.size();
  }
  tag->value = printable(tag->value);
  if (repeats_a_tag(*tag)) return false;
  mark_start();
  keep_heading();
  rest_ = rest;
  tag->line = lines_.line_number();
  if (tag->name == "Game" && !others_.encoding_of(tag->value).empty())
    lines_.expect(others_.encoding_of(tag->value));
  if (tag->name != written_name)
    warn(fmt::format("the tag {} is read as {}", quote(written_name), tag->name));
  if (const Tag* same = record_.find(tag->name); same != nullptr && same->value == tag->value)
    return true;
  game_.text_bytes += tag->value.size();
  if (within(record_.tags.size() + 1, RecordLimits::tags, "the game has more than {} tags") &&
      within(game_.text_bytes, RecordLimits::text_bytes,
             "the game has more than {} bytes of text") &&
      within(tag->name.size() + tag->value.size(), RecordLimits::comment_bytes,
             "the tag is longer than {} bytes")) {
    record_.tags.push_back(std::move(*tag));
  }
  return true;
}

// A game is worth more than one of its tags, unless it cannot be played without that tag.
void RecordReader::read_odd_tag() {
  const std::string_view line = std::exchange(rest_, {});
  const std::string cause = "a tag must read [Name \"value\"], not " + quote(line);
  const std::string_view inside = trim(line.substr(1));
  if (decides_the_game({.name = std::string(inside.substr(0, inside.find_first_of(" \t\":=]")))}) ||
      holds_numbered_move(line))
    return flag(cause);
  warn(cause + "; it is kept as a comment");
  set_aside(line);
}

// If so, the game had no moves, and the tags since the last blank line are the next game's.
bool RecordReader::repeats_a_tag(const Tag& tag) {
  const Tag* earlier = record_.find(tag.name);
  if (earlier == nullptr) return false;
  const auto index = static_cast<std::size_t>(earlier - record_.tags.data());
  if (index < game_.paragraph_tag) {
    const auto first = record_.tags.begin() + static_cast<std::ptrdiff_t>(game_.paragraph_tag);
    next_tags_.assign(first, record_.tags.end());
    record_.tags.erase(first, record_.tags.end());
    return true;
  }
  if (index > 0 && decides_the_game(tag) && earlier->value != tag.value)
    flag(fmt::format("the {} tag is given twice, with different values", tag.name));
  return index == 0;
}

// Once a game has begun, only a paragraph of its own can be told from mistyped moves.
bool RecordReader::may_hold_prose() const {
  if (!game_.opened_at.empty() || game_.number) return false;
  if (!has_begun() || game_.ended) return true;
  const bool in_moves = !after_blank_ && heading_.empty();
  if ((in_moves && !record_.tags.empty()) || rest_.front() == '(' ||
      record_.find("Game") != nullptr)
    return false;
  const std::vector<std::string_view> all = words(rest_.substr(0, RecordLimits::word_bytes));
  return (is_plain_word(all.front()) && all.front().size() > 2) ||
         std::ranges::count_if(all, is_plain_word) > 1 || (after_blank_ && trim(rest_) == "--");
}

bool RecordReader::read_prose() {
  const std::size_t length = may_hold_prose() ? prose_length(rest_) : 0;
  if (length == 0) return false;
  std::string_view prose = trim(rest_.substr(0, length));
  if (prose.starts_with("1.") && !record_.tags.empty() && !game_.ended && !is_utf8(lines_.bytes()))
    game_.unreadable_line = lines_.line_number();
  const bool within_game = game_.has_movetext && !game_.ended;
  if (const std::optional<std::string_view> position = position_in(prose);
      position && !within_game) {
    if (game_.ended) return false;
    mark_start();
    record_.tags.push_back({"FEN", std::string(*position), lines_.line_number()});
    rest_.remove_prefix(length);
    return within(record_.tags.size(), RecordLimits::tags, "the game has more than {} tags"), true;
  }
  if (within_game && holds_numbered_move(prose))
    flag("this line mixes prose and moves; put the prose in braces");
  // `White resigns 0-1` ends the game, and `Ann - Bob 0-1` heads the next.
  const std::string_view last = prose.substr(prose.find_last_of(' ') + 1);
  const bool ends_game = within_game && last.size() < prose.size() &&
                         as_result(plain_punctuation(last)) &&
                         prose.find(" - ") == std::string_view::npos;
  if (ends_game) prose.remove_suffix(last.size());
  rest_.remove_prefix(ends_game ? prose.size() : length);
  set_aside(prose);
  return true;
}

// Games with neither tags nor result markers are told apart only by their numbers.
bool RecordReader::restarts_numbering(std::string_view word) {
  if (word.front() != '1' || !game_.opened_at.empty()) return false;
  if (game_.plies == 0) return game_.counts_without_dots = word == "1", false;
  const bool set_apart = (starts_line_ && after_blank_) || !heading_.empty();
  if (!set_apart && (!starts_line_ || !record_.tags.empty() || game_.plies < 2)) return false;
  if (word != "1")
    return word.starts_with("1.") && !word.starts_with("1..") && game_.highest_number > 0;
  const std::string_view next = trim(rest_.substr(1));
  return next.starts_with(')') ||
         (game_.counts_without_dots && !next.empty() && next.front() >= 'A');
}

bool RecordReader::end_with(std::string_view result) {
  keep_heading();
  record_.result = result;
  record_.has_result_marker = true;
  game_.ended = true;
  return false;
}

void RecordReader::set_aside(std::string_view prose) {
  heading_bytes_ += prose.size() + sizeof(Note);
  if (within(heading_bytes_, RecordLimits::comment_bytes,
             "the text between games is longer than {} bytes"))
    heading_.push_back({.text = std::string(trim(prose))});
}

void RecordReader::keep_heading() {
  if (heading_.empty()) return;
  heading_bytes_ = 0;
  game_.is_behind = false;
  for (const Note& note : std::exchange(heading_, {})) add_note(note.kind, note.text);
}

void RecordReader::mark_start() {
  if (record_.first_line != 0) return;
  record_.first_line = lines_.line_number();
  record_.first_line_bytes = rest_.size();
}

// What follows the result without a blank line is about this game, and so is the end of the file.
void RecordReader::read_postscript() {
  starts_line_ = false;
  while (skip_space()) {
    game_.is_behind = game_.is_behind || (starts_line_ && after_blank_);
    if (rest_.front() == '{') {
      if (!read_comment()) return;
    } else if (rest_.front() == ';') {
      read_line_comment();
    } else if (const std::size_t remark = starts_line_ ? 0 : remark_length(rest_); remark > 0) {
      add_note(Note::Kind::comment, rest_.substr(0, remark));
      rest_.remove_prefix(remark);
    } else if (as_result(plain_punctuation(trim(rest_))) == record_.result) {
      rest_ = {};
    } else if (rest_.front() != '[' && !others_.starting_at(rest_) && !others_.transcript(rest_) &&
               read_prose()) {
      game_.is_behind = true;
    } else {
      return;
    }
    starts_line_ = false;
  }
}

std::optional<Record> RecordReader::finish() {
  if (game_.ended) read_postscript();
  if (!game_.opened_at.empty()) flag("the variation is not closed", game_.opened_at.back());
  if (game_.unreadable_line > 0 && game_.plies == 0)
    flag("these moves are not in UTF-8; name the game, in a Game tag or with --game",
         game_.unreadable_line);
  if (!game_.ended && game_.number && game_.plies > 0)
    flag(fmt::format("the game is cut off at move {}", game_.number->number),
         game_.open.front().moves.empty() ? record_.first_line
                                          : game_.open.front().moves.back().line);
  if (!record_.syntax.empty()) {
    const std::vector<Note>& titles = game_.open.front().preface;
    record_.preface.insert(record_.preface.begin(), titles.begin(), titles.end());
    if (record_.moves.empty()) record_.moves = std::move(game_.open.front().moves);
    return settle_result(), std::move(record_);
  }
  if (rest_.empty()) keep_heading();
  if (record_.tags.empty() && game_.plies == 0 && !record_.flaw && rest_.empty())
    return std::nullopt;
  record_.preface = std::move(game_.open.front().preface);
  record_.moves = std::move(game_.open.front().moves);
  settle_result();
  return std::move(record_);
}

void RecordReader::settle_result() {
  const Tag* tag = record_.find("Result");
  if (tag == nullptr) return;
  const std::string_view tagged = tagged_result(tag->value).value_or("*");
  if (record_.result == "*") record_.result = tagged;
  if (tagged != "*" && tagged != record_.result)
    flag(fmt::format("the Result tag says {}, but the moves end with {}", tagged, record_.result),
         tag->line);
}

bool looks_like_record(const std::filesystem::path& file) {
  return looks_like_record(LineReader(file));
}

bool looks_like_record(LineReader lines) {
  while (const std::optional<std::string_view> line = lines.next()) {
    std::string_view text = trim(*line);
    if (starts_tag(text)) return true;
    if (!text.starts_with('.') && take_move_number(text) &&
        !is_plain_word(trim(text).substr(0, trim(text).find(' '))))
      return true;
  }
  return false;
}

}  // namespace ply
