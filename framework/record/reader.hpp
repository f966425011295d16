#pragma once

#include "base/line_reader.hpp"
#include "record/record.hpp"

namespace ply {

/// Streams the games of a record file. A game with broken syntax comes back with Record::flaw set,
/// and reading goes on with the next.
class RecordReader {
 public:
  explicit RecordReader(LineReader lines) : lines_(std::move(lines)) {}

  std::optional<Record> next();

 private:
  bool next_line();
  bool skip_space();
  bool read_item();
  bool read_tag();
  bool read_word();
  std::optional<std::string> read_comment();
  void read_variation();
  void add_note(Note::Kind kind, std::string_view text);
  void add_move(std::string_view word);
  void flag(std::string cause, std::int64_t line);

  LineReader lines_;
  std::string_view rest_;     // of the current line
  std::size_t line_end_ = 0;  // as an offset in the decoded text
  Record record_;
  bool numbered_ = false;  // the game has had a move number
  bool ended_ = false;     // by a result marker
};

/// Whether the text has a tag or a numbered move, as a record does and a plain list does not.
bool looks_like_record(const std::filesystem::path& file);
bool looks_like_record(LineReader lines);

}  // namespace ply
