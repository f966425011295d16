#pragma once

#include <deque>

#include "base/line_reader.hpp"
#include "record/limits.hpp"
#include "record/movetext.hpp"
#include "record/other_syntax.hpp"

namespace ply {

/// Streams the games of a record file. A game with broken syntax comes back with Record::flaw set,
/// and reading goes on with the next. Titles become comments. Throws InputError only for a file
/// that is no text at all.
class RecordReader {
 public:
  /// Comments and glyphs; it is faster not to keep them.
  enum class Notes { kept, dropped };

  /// Besides PGN and PDN, it reads the syntaxes that the dialects of `games` supply.
  explicit RecordReader(LineReader lines, std::span<const Game* const> games = {},
                        Notes notes = Notes::kept)
      : lines_(std::move(lines)), others_(games), notes_(notes) {
    if (games.size() == 1) lines_.expect(games.front()->info().records.encoding);
  }
  RecordReader(LineReader lines, const Game& game)
      : RecordReader(std::move(lines), std::array{&game}) {}

  std::optional<Record> next();

 private:
  /// What is known of the game being read, besides its record.
  struct Progress {
    std::vector<Variation> open{1};         // the main line, and the variations not yet closed
    std::vector<std::int64_t> opened_at{};  // the lines of those
    std::optional<MoveNumber> number{};     // of the next move
    int highest_number = 0;
    std::size_t plies = 0;
    std::size_t notes = 0;
    std::size_t text_bytes = 0;
    bool has_movetext = false;
    std::int64_t unreadable_line = 0;  // numbered like moves, but not in UTF-8
    bool counts_without_dots = false;
    bool ended = false;             // by a result marker
    bool is_behind = false;         // what is read now may head the next game
    std::string open_result{};      // seen inside a variation
    std::size_t paragraph_tag = 0;  // the first tag since a blank line
  };

  bool next_line();
  bool skip_space();
  // Each returns false once the game is complete.
  bool read_item();
  bool read_tag();
  bool read_word();
  bool read_plain_word(std::string_view word);
  bool read_comment();
  bool close_variation();
  bool end_with(std::string_view result);

  std::optional<std::string_view> take_result(std::string_view word);
  void read_line_comment();
  bool read_bracketed_marks();
  void read_setup();
  void read_odd_tag();
  void open_variation();
  void add_move(std::string_view word);
  void add_padded_move(std::string_view word);
  void add_marks(std::string_view marks);
  void add_note(Note::Kind kind, std::string_view text);

  // In other_syntax.cpp. The first returns true if it has read a whole game.
  bool read_other_syntax();
  void read_in(const RecordSyntax& syntax);
  void add_transcript(const Transcript& transcript);
  // In format_reading.cpp.
  void read_in_format(OtherSyntaxes::Found found);
  Record next_of_the_later_games();
  void take_next_tree();
  std::optional<std::string> collect(const RecordFormat& format, bool takes_text);
  std::string_view rest_as_bytes();

  bool has_begun() const { return game_.has_movetext || !record_.tags.empty(); }
  bool repeats_a_tag(const Tag& tag);
  bool read_prose();
  bool may_hold_prose() const;
  bool restarts_numbering(std::string_view word);
  void set_aside(std::string_view prose);
  void keep_heading();
  void mark_start();
  void read_postscript();
  std::optional<Record> finish();
  void settle_result();

  void warn(const std::string& text);
  void flag(std::string cause, std::int64_t line);
  void flag(std::string cause) { flag(std::move(cause), lines_.line_number()); }
  void flag_excess(std::string_view what, std::size_t limit);
  // Nothing more of a game is kept once it has a flaw, except the tags that say which game it is.
  bool within(std::size_t amount, std::size_t limit, std::string_view what) {
    if (amount > limit) flag_excess(what, limit);
    return amount <= limit && (!record_.flaw || !game_.has_movetext);
  }

  LineReader lines_;
  OtherSyntaxes others_;
  Notes notes_;
  std::string_view rest_;  // of the current line
  // From one place in that line to its end: decoded, and as the file has it.
  std::string_view matched_text_;
  std::string_view matched_bytes_;
  bool starts_line_ = false;   // nothing on the current line has been read
  bool after_blank_ = false;   // the line before it was
  std::vector<Note> heading_;  // notes that may belong to this game or head the next
  std::size_t heading_bytes_ = 0;
  std::vector<Tag> next_tags_;  // read before it was clear that they start a game
  std::size_t paragraph_line_bytes_ = 0;
  std::deque<RecordTree> later_games_;  // that a format read together with an earlier one
  std::string later_syntax_;
  Record record_;
  Progress game_;
};

/// Whether the text has a tag or a numbered move, as a record does and a plain list does not.
bool looks_like_record(const std::filesystem::path& file);
bool looks_like_record(LineReader lines);

enum class Transcripts { count, ignored };
/// Whether the text starts with a game in a syntax of the game's dialect.
bool starts_in_other_syntax(LineReader lines, const Game& game, Transcripts transcripts);

}  // namespace ply
