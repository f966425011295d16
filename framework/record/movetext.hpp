#pragma once

// What single words and lines of a record mean. Words have plain punctuation already.

#include <optional>
#include <string>
#include <string_view>

#include "record/record.hpp"

namespace ply {

/// `1-0`, `0-1`, `1/2-1/2` or `*`, for any usual spelling of one.
std::optional<std::string_view> as_result(std::string_view word);
/// The same for PDN's `2-0`, `0-2` and `1-1`, which could also be some game's moves.
std::optional<std::string_view> as_two_point_result(std::string_view word);

/// The standard number of an annotator's mark, such as `$1` for `!`.
std::optional<std::string> as_glyph(std::string_view mark);
/// The reverse, to follow a move: `!`, or with a space first ` +-` and ` $146`.
std::string mark_of_glyph(std::string_view glyph);
/// How much of the end of `word` is one such mark.
std::size_t trailing_mark_length(std::string_view word);

/// A word that only completes the move before it, such as `e.p.` or a detached `+`.
bool is_move_suffix(std::string_view word);

struct MoveNumber {
  int number = 0;  ///< 0 for dots alone
  Side side = Side::first;
};

/// Removes `12.`, `12...` or `...` from the front of `word`.
std::optional<MoveNumber> take_move_number(std::string_view& word);

/// Whether a line opens like `[Name "`, which text inside a comment hardly ever does.
bool starts_tag(std::string_view line);
/// Removes a tag from the front of `text`, which starts with its bracket.
std::optional<Tag> take_tag(std::string_view& text);

/// How much of the front of a line is a title or a sentence: all, none, or up to a first move.
std::size_t prose_length(std::string_view line);

}  // namespace ply
