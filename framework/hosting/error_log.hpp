#pragma once

#include <atomic>
#include <optional>

#include <plyboard/base/logger.hpp>

#include "hosting/background_reader.hpp"

namespace ply::hosting {

/// Puts what an engine writes to standard error into the log, line by line. What goes past an
/// allowance is dropped, so that a chatty engine cannot fill the disk.
class ErrorLog {
 public:
  ErrorLog(Descriptor errors, Logger& log, LogLevel level);
  ErrorLog(const ErrorLog&) = delete;
  ErrorLog& operator=(const ErrorLog&) = delete;
  ~ErrorLog();

  void renew_allowance() { lines_ = 0; }

 private:
  void take(std::string_view bytes);
  void end_line();

  Descriptor errors_;
  Logger& log_;
  LogLevel level_;
  std::string line_;
  std::atomic<std::int64_t> lines_ = 0;  // since the allowance was renewed
  std::optional<BackgroundReader> reader_;
};

}  // namespace ply::hosting
