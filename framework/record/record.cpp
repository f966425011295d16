#include "record/record.hpp"

#include <strings.h>

#include <algorithm>

#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"

namespace ply {

namespace {

bool is_named(const Tag& tag, std::string_view name) {
  return tag.name.size() == name.size() &&
         ::strncasecmp(tag.name.data(), name.data(), name.size()) == 0;
}

/// Fills lines with words.
class Movetext {
 public:
  explicit Movetext(std::string& out) : out_(out), line_start_(out.size()) {}

  void add(std::string_view word) {
    constexpr std::size_t width = 79;
    // At the start of a line, these would read as a tag or an escape.
    const bool may_lead = !word.starts_with('[') && !word.starts_with('%');
    if (out_.size() - line_start_ + 1 + word.size() > width && out_.size() > line_start_ &&
        may_lead) {
      out_ += '\n';
      line_start_ = out_.size();
    }
    if (out_.size() > line_start_) out_ += ' ';
    out_ += word;
  }

  void add(const Note& note) {
    if (note.kind == Note::Kind::glyph) return add(note.text);
    std::string text = printable(note.text);
    if (note.kind == Note::Kind::comment) std::ranges::replace(text, '}', ')');
    text = note.kind == Note::Kind::comment ? '{' + text + '}' : '(' + text + ')';
    constexpr std::size_t kept_whole = 48;
    if (text.size() <= kept_whole) return add(text);
    for (const std::string_view word : words(text)) add(word);
  }

 private:
  std::string& out_;
  std::size_t line_start_;
};

void write_tag(std::string& out, const Tag& tag) {
  out += '[' + tag.name + " \"";
  for (const char c : printable(tag.value)) {
    if (c == '"' || c == '\\') out += '\\';
    out += c;
  }
  out += "\"]\n";
}

}  // namespace

const Tag* Record::find(std::string_view name) const {
  const auto found =
      std::ranges::find_if(tags, [name](const Tag& tag) { return is_named(tag, name); });
  return found == tags.end() ? nullptr : &*found;
}

void Record::set(std::string_view name, std::string value) {
  if (const Tag* found = find(name)) {
    tags[found - tags.data()].value = std::move(value);
  } else {
    tags.push_back({std::string(name), std::move(value)});
  }
}

void Record::erase(std::string_view name) {
  std::erase_if(tags, [name](const Tag& tag) { return is_named(tag, name); });
}

std::string write_record(const Record& record) {
  std::string out;
  for (const Tag& tag : record.tags) write_tag(out, tag);
  out += '\n';

  Movetext movetext(out);
  for (const Note& note : record.preface) movetext.add(note);
  const RecordMove* previous = nullptr;
  for (const RecordMove& move : record.moves) {
    if (previous == nullptr || previous->number != move.number) {
      movetext.add(std::to_string(move.number) + (move.side == Side::first ? ". " : "... ") +
                   move.text);
    } else {
      movetext.add(move.text);
    }
    for (const Note& note : move.notes) movetext.add(note);
    previous = &move;
  }
  movetext.add(record.result);
  out += "\n\n";
  return out;
}

}  // namespace ply
