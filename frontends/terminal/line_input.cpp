#include "terminal/line_input.hpp"

#include <unistd.h>

#include "base/descriptor.hpp"
#include "base/unicode.hpp"
#include "play/clock.hpp"

namespace ply::terminal {

namespace {

bool is_cancelled(const Prompt& prompt) {
  return prompt.stop.stop_requested() ||
         (prompt.deadline && std::chrono::steady_clock::now() > just_past(*prompt.deadline));
}

class PlainInput final : public LineInput {
 public:
  explicit PlainInput(Output& out) : out_(out) {}

  std::optional<std::string> read(const Prompt& prompt) override {
    constexpr std::size_t longest = 4096;
    out_.print(prompt.text);
    std::string line;
    std::optional<char32_t> byte;
    while ((byte = read_unit(prompt))) {
      const bool second_half = std::exchange(after_return_, byte == U'\r') && byte == U'\n';
      if (second_half) continue;
      if (byte == U'\n' || byte == U'\r') break;
      if (line.size() >= longest) continue;
      if (wide_) {
        append_utf8(line, *byte);
      } else {
        line += static_cast<char>(*byte);
      }
    }
    line = printable(plain_punctuation(line));
    // The echo makes a piped game read like a typed one.
    if (!byte || ::isatty(STDIN_FILENO) == 0 || !out_.is_terminal()) out_.print(line + '\n');
    if (!byte && (line.empty() || is_cancelled(prompt))) return std::nullopt;
    return line;
  }

 private:
  /// A byte, or two of them once the input has opened with UTF-16's byte order mark.
  std::optional<char32_t> read_unit(const Prompt& prompt) {
    const auto byte = [&]() -> std::optional<char32_t> {
      const std::optional<char> read = read_byte(prompt);
      return read ? std::optional<char32_t>(static_cast<unsigned char>(*read)) : std::nullopt;
    };
    const std::optional<char32_t> first = byte();
    if (!first) return first;
    if (!std::exchange(begun_, true) && *first >= 0xfe) {
      wide_ = true;
      little_endian_ = first == U'\xff';
    }
    const std::optional<char32_t> second = wide_ ? byte() : std::nullopt;
    if (!second) return first;
    return little_endian_ ? *second << 8 | *first : *first << 8 | *second;
  }

  Output& out_;
  bool begun_ = false;
  bool wide_ = false;
  bool little_endian_ = false;
  bool after_return_ = false;
};

}  // namespace

std::optional<char> read_byte(const Prompt& prompt, const std::function<void()>& idle) {
  while (!is_cancelled(prompt)) {
    if (!wait_readable(STDIN_FILENO, std::chrono::milliseconds(50))) {
      if (idle) idle();
      continue;
    }
    char byte = 0;
    const ssize_t count = ::read(STDIN_FILENO, &byte, 1);
    if (count == 1) return byte;
    if (count == 0 || (errno != EINTR && errno != EAGAIN)) break;
  }
  return std::nullopt;
}

std::unique_ptr<LineInput> LineInput::open(Output& out) {
  if (::isatty(STDIN_FILENO) != 0 && out.is_terminal()) return open_line_editor(out);
  return std::make_unique<PlainInput>(out);
}

}  // namespace ply::terminal
