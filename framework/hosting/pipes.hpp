#pragma once

#include <plyboard/play/player.hpp>

#include "hosting/error_log.hpp"
#include "process/child_process.hpp"

namespace ply::hosting {

struct CommandLine {
  std::filesystem::path program;
  std::vector<std::string> arguments;
  std::filesystem::path folder;            ///< to run in; empty for the current one
  LogLevel error_level = LogLevel::debug;  ///< at which its standard error is logged
};

/// How long to wait for an engine.
struct WaitLimit {
  std::optional<Instant> deadline{};
  std::stop_token stop{};
  std::string complaint{};  ///< the cause of the PlayerFault when the limit is reached

  static WaitLimit within(Duration time, std::string complaint = {}) {
    return {std::chrono::steady_clock::now() + time, {}, std::move(complaint)};
  }
  bool is_over() const;
};

/// Lines to and from an engine, in bounded time and memory. Throws PlayerFault if the engine dies,
/// floods or stalls.
class Pipes {
 public:
  Pipes(const CommandLine& command, Logger& log);

  /// Each message renews the allowance for output.
  void send(std::string_view lines, const WaitLimit& limit);
  /// With stray bytes as spaces. Valid until the next call.
  std::string_view read_line(const WaitLimit& limit);
  /// The same, but none if the limit came first.
  std::optional<std::string_view> try_read_line(const WaitLimit& limit);
  /// Whether the engine has taken all that was sent out of the pipe.
  bool has_read_all() const;

  /// Keeps the engine's output until the next call, so that it can ponder while nobody listens.
  void read_ahead();
  /// `listener` is shown each line that is read from now on.
  void overhear(std::function<void(std::string_view)> listener) { listener_ = std::move(listener); }

  /// Asks it to quit, and tells whether it did so in that time.
  bool quits_within(std::chrono::milliseconds time) noexcept;

 private:
  bool wait_for(int descriptor, short event, const WaitLimit& limit);
  void take_output();
  void append_output(std::string_view bytes);
  [[noreturn]] void report_death();

  std::optional<ErrorLog> errors_;  // outlives the engine, to hear its last words
  Descriptor input_;                // neither blocks
  Descriptor output_;
  std::optional<ChildProcess> child_;
  Logger& log_;
  std::function<void(std::string_view)> listener_;
  std::string buffer_;
  std::size_t offset_ = 0;   // of the first line not yet handed out
  std::size_t scanned_ = 0;  // no line ends between offset_ and here
  std::size_t since_message_ = 0;
  bool after_return_ = false;  // the last byte was a carriage return
  std::optional<BackgroundReader> reading_ahead_;
};

}  // namespace ply::hosting
