#pragma once

// A move's comments mix what people wrote with what programs did. This tells them apart.

#include <plyboard/search/searcher.hpp>

#include "record/record.hpp"

namespace ply {

struct MoveNotes {
  explicit MoveNotes(std::span<const Note> notes);

  /// What follows the name in `[%clk 0:05:00]`, or the like; none without that command.
  std::optional<std::string> command(std::string_view name) const;
  /// Whether a person may have written any of it.
  bool is_annotation() const;

  std::string prose{};  ///< with a line for each comment
  std::vector<std::string> glyphs{};
  KeyValues commands{};
  std::string verdict{};         ///< a review's sentence on the move
  std::optional<Score> score{};  ///< the mover's own, from the `+0.35/12` of an engine
  int depth = 0;
};

/// All that the comments say but for their commands, on one line.
std::string without_commands(std::span<const Note> notes);

/// Reads what Score::text() writes.
std::optional<Score> parse_score(std::string_view text);

/// Replaces what people wrote, and keeps the rest.
void set_prose(std::vector<Note>& notes, std::string_view text);

/// Removes an engine's score and all times.
void drop_figures(std::vector<Note>& notes);

/// Replaces any command of that name.
void set_command(std::vector<Note>& notes, std::string_view name, std::string_view arguments);

}  // namespace ply
