#pragma once

// What KIF and CSA have in common. Both write how a game ended as if it were a move. In a record
// that is the comment `[%end TORYO]`, and a move's time is `[%emt 0:00:16]`.

#include <plyboard/game/record_format.hpp>
#include <plyboard/game/state.hpp>

#include "sfen.hpp"

namespace shogi {

struct Ending {
  enum class Winner { none, draw, mover, opponent, first, second };

  std::string_view csa;
  std::string_view kif;
  Winner winner;
};

/// By either of its names; null if it is none.
const Ending* ending_named(std::string_view name);

/// Gathers one game as it is read.
class RecordBuilder {
 public:
  std::int64_t line = 0;  ///< that is being read
  std::optional<Diagram> start;

  void set_tag(std::string_view name, std::string_view value);
  /// A header that has no tag of its own, as the file has it.
  void keep_header(std::string_view format, std::string_view text);
  /// `2024/03/16 09:00`.
  void set_start_time(std::string_view value);

  /// The next moves replace the one with this number, in the latest line that has it.
  void begin_variation(std::int64_t number);
  void add_move(std::string_view text, std::optional<std::int64_t> number = {});
  void add_ending(const Ending& ending);
  void add_seconds(double seconds);
  void add_comment(std::string_view text);
  bool has_moves() const { return has_moves_; }
  /// Whether the line that is being read needs no more to say how it ends.
  bool has_ending() const { return ending_ != nullptr || lines_.size() > 1; }

  /// Runs `read` on each line of `text`. What it throws becomes the record's flaw.
  ply::RecordTree read(std::string_view text, std::int64_t first_line,
                       const std::function<void(std::string_view)>& read);

 private:
  struct Line {
    ply::Variation* moves;
    std::int64_t first_number;
  };

  std::vector<ply::Note>& last_notes();
  void finish();
  void mend_last_move(const Position& first);

  ply::RecordTree tree_;
  std::vector<Line> lines_{{&tree_.main_line, 1}};  // the main one, and those that lead to this one
  const Ending* ending_ = nullptr;                  // of the main line
  bool has_moves_ = false;
  bool line_has_ended_ = false;
  int kept_headers_ = 0;
};

/// The notes of a move, taken apart for writing.
struct MoveNotes {
  explicit MoveNotes(std::span<const ply::Note> notes);

  std::optional<double> seconds;
  std::vector<std::string> comments;
  const Ending* ending = nullptr;
  std::optional<double> ending_seconds;
  std::vector<std::string> ending_comments;
};

std::optional<std::string> tag_of(const ply::RecordTree& record, std::string_view name);
/// Whether a writer has said what the tag does in some other way, or it says nothing.
bool is_written_otherwise(const ply::Tag& tag);
/// `2024/03/16 09:00`; empty if the date is not known.
std::string start_time_of(const ply::RecordTree& record);
/// How the main line ends, for a record that does not say.
const Ending& ending_of(const ply::RecordTree& record, const Position& last);
/// The tag `Result`, unless the ending implies it.
std::optional<std::string> unusual_result(const ply::RecordTree& record, const Position& first);
/// Throws ply::InputError.
Move recorded_move(const Position& position, const ply::RecordMove& entry);

}  // namespace shogi
