#include "hosting/error_log.hpp"

#include <fcntl.h>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

namespace ply::hosting {

ErrorLog::ErrorLog(Descriptor errors, Logger& log, LogLevel level)
    : errors_(std::move(errors)), log_(log), level_(level) {
  ::fcntl(errors_.get(), F_SETFL, O_NONBLOCK);
  reader_.emplace(errors_.get(), [this](std::string_view bytes) { return take(bytes), true; });
}

ErrorLog::~ErrorLog() {
  reader_.reset();
  end_line();
}

void ErrorLog::take(std::string_view bytes) {
  constexpr std::size_t longest = 1000;
  for (const char byte : bytes) {
    if (byte == '\n') {
      end_line();
    } else if (line_.size() < longest) {
      line_ += byte;
    }
  }
}

void ErrorLog::end_line() {
  constexpr std::int64_t most_lines = 1000;
  if (!trim(line_).empty()) {
    const std::int64_t before = lines_++;
    if (before < most_lines) log_.write(level_, "stderr: " + line_);
    if (before == most_lines)
      log_.write(level_, fmt::format("stderr: past {} lines, the rest is dropped", most_lines));
  }
  line_.clear();
}

}  // namespace ply::hosting
