// The games of a file that are in a RecordFormat, which is shown the file's own bytes.

#include <algorithm>

#include "record/file_format.hpp"
#include "record/reader.hpp"

namespace ply {

namespace {

bool is_ascii_byte(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

/// Conversion to UTF-8 keeps every ASCII byte, so those mark the same places in both forms of a
/// line. Returns what follows in `other` once it has passed as many as `passed` holds.
std::string_view after_as_much(std::string_view other, std::string_view passed) {
  std::size_t at = 0;
  for (auto left = std::ranges::count_if(passed, is_ascii_byte); left > 0 && at < other.size();
       ++at)
    left -= is_ascii_byte(other[at]) ? 1 : 0;
  return other.substr(at);
}

}  // namespace

// Many games may share a line, so this goes on from where the last one ended.
std::string_view RecordReader::rest_as_bytes() {
  const std::string_view passed = matched_text_.substr(0, matched_text_.size() - rest_.size());
  const std::string_view bytes = after_as_much(matched_bytes_, passed);
  return bytes.substr(std::ranges::find_if(bytes, is_ascii_byte) - bytes.begin());
}

std::optional<std::string> RecordReader::collect(const RecordFormat& format, bool takes_text) {
  const std::unique_ptr<RecordFormat::Collector> collector = format.collector();
  const bool is_quoted = lines_.bytes().starts_with('>');
  for (std::string_view bytes = takes_text ? rest_ : rest_as_bytes();;) {
    if (const std::optional<std::size_t> used = collector->add_line(bytes)) {
      if (*used == 0) break;
      matched_text_ = rest_ = after_as_much(rest_, bytes.substr(0, *used));
      matched_bytes_ = bytes.substr(*used);
      break;
    }
    if (!next_line()) break;
    bytes = takes_text ? matched_text_ : lines_.bytes();
    if (is_quoted) bytes = without_quoting(bytes);
    if (!is_quoted) rest_ = matched_text_;
  }
  starts_line_ = true;  // the next game may follow on the same line
  try {
    return collector->text();
  } catch (const InputError& error) {
    flag(error.what(), record_.first_line);
    return std::nullopt;
  }
}

void RecordReader::read_in_format(OtherSyntaxes::Found found) {
  const std::string& encoding = found.game->info().records.encoding;
  if (!encoding.empty()) {
    lines_.expect(encoding);
    rest_ = matched_text_ = lines_.again();
    matched_bytes_ = lines_.bytes();
  }
  const std::optional<std::string> text = collect(*found.syntax->format, !encoding.empty());
  if (!text) return;
  found = others_.best_claim(found, *text);
  std::ranges::move(found.syntax->format->read_all(*text, record_.first_line, *found.game),
                    std::back_inserter(later_games_));
  later_syntax_ = record_.syntax;
  if (!later_games_.empty()) take_next_tree();
}

// Games that were read together start on lines of their own.
Record RecordReader::next_of_the_later_games() {
  const std::vector<Tag>& tags = later_games_.front().tags;
  record_.syntax = later_syntax_;
  record_.first_line = tags.empty() ? lines_.line_number() : tags.front().line;
  record_.first_line_bytes = SIZE_MAX;
  take_next_tree();
  settle_result();
  return std::move(record_);
}

void RecordReader::take_next_tree() {
  RecordTree tree = std::move(later_games_.front());
  later_games_.pop_front();
  record_.tags = std::move(tree.tags);
  if (tree.flaw) return flag(tree.flaw->text, tree.flaw->line);
  for (const RecordTree::Remark& doubt : tree.doubts)
    record_.doubts.push_back(record_.place(doubt.line) + ": " + doubt.text);
  record_.preface = std::move(tree.main_line.preface);
  record_.moves = std::move(tree.main_line.moves);
}

OtherSyntaxes::Found OtherSyntaxes::best_claim(Found found, std::string_view text) const {
  RecordFormat::Claim best = RecordFormat::Claim::none;
  for (const Game* game : games_) {
    const RecordSyntax* syntax = writable_syntax(game->info(), found.syntax->name);
    const RecordFormat::Claim claim = syntax != nullptr ? syntax->format->claim(text) : best;
    if (claim > best) best = claim, found = {game, syntax};
  }
  return found;
}

}  // namespace ply
