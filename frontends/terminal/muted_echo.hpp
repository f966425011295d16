#pragma once

#include <termios.h>
#include <unistd.h>

namespace ply::terminal {

/// While it lives, keys typed ahead wait unseen for the next prompt, instead of overwriting the
/// status line. It does nothing unless standard input is a terminal that this process may change.
class MutedEcho {
 public:
  enum class Input { by_line, by_key };

  explicit MutedEcho(Input input = Input::by_line)
      : muted_(::tcgetpgrp(STDIN_FILENO) == ::getpgrp() &&
               ::tcgetattr(STDIN_FILENO, &before_) == 0) {
    termios quiet = before_;
    quiet.c_lflag &= ~static_cast<tcflag_t>(input == Input::by_key ? ECHO | ICANON : ECHO);
    if (input == Input::by_key) quiet.c_cc[VMIN] = 1;
    if (muted_) ::tcsetattr(STDIN_FILENO, TCSANOW, &quiet);
  }
  ~MutedEcho() {
    if (muted_) ::tcsetattr(STDIN_FILENO, TCSANOW, &before_);
  }
  MutedEcho(const MutedEcho&) = delete;
  MutedEcho& operator=(const MutedEcho&) = delete;

 private:
  termios before_{};
  bool muted_;
};

}  // namespace ply::terminal
