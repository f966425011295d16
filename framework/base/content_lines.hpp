#pragma once

#include "base/line_reader.hpp"

namespace ply {

/// A word of a language rather than of a notation: letters and no digit, or a rule such as `====`.
bool is_plain_word(std::string_view word);

/// Whether a line reads as a title or a sentence, and not as moves or a position.
bool is_prose(std::string_view line);

/// The lines of a list that hold something: trimmed, with plain punctuation, and without the blank
/// ones and those that start with `#`.
class ContentLines {
 public:
  explicit ContentLines(LineReader lines) : lines_(std::move(lines)) {}

  /// Calls `read` with each line, and names the line in any InputError that it throws. Prose that
  /// `read` refuses is a title and no error, so long as it stands above some content.
  template <class Read>
  void for_each(const Read& read) {
    std::optional<LineError> title;
    bool has_content = false;
    while (const std::optional<std::string> line = next()) {
      try {
        read(*line);
        has_content = true;
      } catch (const InputError& error) {
        if (has_content || !may_be_title(*line))
          throw LineError(name(), line_number(), error.what());
        if (!title) title.emplace(name(), line_number(), error.what());
      }
    }
    if (title && !has_content) throw LineError(*title);
  }

  std::optional<std::string> next();

  const std::string& name() const { return lines_.name(); }
  std::int64_t line_number() const { return lines_.line_number(); }
  std::string place() const { return lines_.place(); }

 private:
  static bool may_be_title(std::string_view line);

  LineReader lines_;
};

}  // namespace ply
