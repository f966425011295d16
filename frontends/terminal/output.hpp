#pragma once

#include <cstdio>
#include <string_view>

namespace ply::terminal {

/// A stream, and what may be done on it.
class Output {
 public:
  explicit Output(std::FILE* stream);

  std::FILE* stream() const { return stream_; }
  bool is_terminal() const { return is_terminal_; }
  /// On a terminal, unless NO_COLOR is set. Without it, all that is drawn is ASCII.
  bool has_colour() const { return has_colour_; }
  /// Whether pieces are drawn as letters even in colour.
  bool has_letters() const { return has_letters_; }
  void use_letters() { has_letters_ = true; }

  /// Writes at once, in place of any status line.
  void print(std::string_view text);
  /// A line that the next output replaces, cut to the terminal's width. Elsewhere it is dropped.
  void show_status(std::string_view text);
  void clear_status() { print(""); }

 private:
  std::FILE* stream_;
  bool is_terminal_;
  bool has_colour_;
  bool has_letters_ = false;
  std::size_t status_width_ = 0;
};

}  // namespace ply::terminal
