#pragma once

#include <string_view>

namespace ply {

enum class LogLevel { trace, debug, info, warning, error, off };

/// The host's log. Safe to call from any thread; it never writes to standard output.
class Logger {
 public:
  virtual ~Logger() = default;

  /// Lets a caller skip composing a message that nobody will see.
  virtual bool enabled(LogLevel level) const = 0;
  virtual void write(LogLevel level, std::string_view message) = 0;

  void debug(std::string_view message) { write(LogLevel::debug, message); }
  void info(std::string_view message) { write(LogLevel::info, message); }
  void warn(std::string_view message) { write(LogLevel::warning, message); }
};

}  // namespace ply
