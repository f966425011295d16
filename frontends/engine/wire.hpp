#pragma once

#include <cstdio>
#include <mutex>
#include <string_view>

#include "base/unicode.hpp"

namespace ply::engine {

/// The way to the host. Any thread may send: lines are flushed, and never interleave.
class Wire {
 public:
  /// How a protocol carries words for a person.
  struct Remarks {
    std::string_view prefix = "info string ";
    std::string_view error_prefix = "info string error: ";
    bool on_standard_error = false;
  };

  explicit Wire(std::FILE* stream) : stream_(stream) {}

  /// Only while no other thread sends.
  void set_remarks(const Remarks& remarks) { remarks_ = remarks; }

  void send(std::string_view line) { write(stream_, line); }
  void remark(std::string_view text) { say(remarks_.prefix, text); }
  void report(const std::exception& error) { say(remarks_.error_prefix, error.what()); }

 private:
  void say(std::string_view prefix, std::string_view text) {
    write(remarks_.on_standard_error ? stderr : stream_, std::string(prefix) + printable(text));
  }
  void write(std::FILE* stream, std::string_view line) {
    const std::scoped_lock lock(mutex_);
    std::fwrite(line.data(), 1, line.size(), stream);
    std::fputc('\n', stream);
    std::fflush(stream);
  }

  std::FILE* stream_;
  Remarks remarks_;
  std::mutex mutex_;
};

}  // namespace ply::engine
