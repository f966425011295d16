#pragma once

#include <memory>

#include <plyboard/play/console.hpp>

#include "terminal/output.hpp"

namespace ply::terminal {

/// Lines from standard input.
class LineInput {
 public:
  virtual ~LineInput() = default;

  /// None at the end of input, at the prompt's deadline, or once it is stopped.
  virtual std::optional<std::string> read(const Prompt& prompt) = 0;

  /// With editing, history and completion where both ends are a terminal.
  static std::unique_ptr<LineInput> open(Output& out);
};

std::unique_ptr<LineInput> open_line_editor(Output& out);

/// The next byte of standard input; none as for LineInput::read(). While there is none, `idle` is
/// called several times a second. One byte at a time leaves the rest for whoever reads next.
std::optional<char> read_byte(const Prompt& prompt, const std::function<void()>& idle = {});

}  // namespace ply::terminal
