#include "hosting/pipes.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

namespace ply::hosting {

namespace {

using namespace std::chrono_literals;

// Hours of ordinary `info` lines fit in this.
constexpr std::size_t most_output = std::size_t{16} << 20;
constexpr std::size_t longest_line = std::size_t{1} << 20;

}  // namespace

bool WaitLimit::is_over() const {
  return stop.stop_requested() || (deadline && std::chrono::steady_clock::now() > *deadline);
}

Pipes::Pipes(const CommandLine& command, Logger& log) : log_(log) {
  std::signal(SIGPIPE, SIG_IGN);
  Pipe to_child;
  Pipe from_child;
  std::optional<Pipe> errors;
  if (log.enabled(command.error_level)) errors.emplace();
  child_.emplace(ProcessSpec{command.program,
                             command.arguments,
                             command.folder,
                             {to_child.read_end.get(), from_child.write_end.get(),
                              errors ? errors->write_end.get() : ProcessSpec::null_device}});
  if (errors) errors_.emplace(std::move(errors->read_end), log, command.error_level);
  input_ = std::move(to_child.write_end);
  output_ = std::move(from_child.read_end);
  for (const int end : {input_.get(), output_.get()}) ::fcntl(end, F_SETFL, O_NONBLOCK);
}

void Pipes::send(std::string_view lines, const WaitLimit& limit) {
  since_message_ = 0;
  if (errors_) errors_->renew_allowance();
  if (log_.enabled(LogLevel::trace)) {
    for (const std::string_view line : split(trim(lines), '\n'))
      log_.write(LogLevel::trace, fmt::format("<- {}", line));
  }
  while (!lines.empty()) {
    const ssize_t written = ::write(input_.get(), lines.data(), lines.size());
    if (written >= 0) {
      lines.remove_prefix(written);
    } else if (errno != EAGAIN && errno != EINTR) {
      report_death();
    } else if (!wait_for(input_.get(), POLLOUT, limit)) {
      throw PlayerFault(Fault::stall, limit.complaint);
    }
  }
}

std::string_view Pipes::read_line(const WaitLimit& limit) {
  if (const std::optional<std::string_view> line = try_read_line(limit)) return *line;
  throw PlayerFault(Fault::stall, limit.complaint);
}

std::optional<std::string_view> Pipes::try_read_line(const WaitLimit& limit) {
  reading_ahead_.reset();
  std::size_t end = 0;
  while ((end = buffer_.find('\n', scanned_)) == std::string::npos) {
    buffer_.erase(0, std::exchange(offset_, 0));
    scanned_ = buffer_.size();
    if (!wait_for(output_.get(), POLLIN, limit)) return std::nullopt;
    take_output();
  }
  const std::string_view line = std::string_view(buffer_).substr(offset_, end - offset_);
  offset_ = scanned_ = end + 1;
  if (log_.enabled(LogLevel::trace)) log_.write(LogLevel::trace, fmt::format("-> {}", line));
  if (listener_) listener_(line);
  return line;
}

bool Pipes::has_read_all() const {
  int unread = 0;
  return ::ioctl(input_.get(), FIONREAD, &unread) != 0 || unread == 0;
}

void Pipes::read_ahead() {
  if (reading_ahead_) return;
  reading_ahead_.emplace(output_.get(), [this](std::string_view bytes) {
    append_output(bytes);
    return buffer_.size() < most_output;
  });
}

void Pipes::take_output() {
  std::array<char, 1 << 16> chunk;
  const ssize_t count = ::read(output_.get(), chunk.data(), chunk.size());
  if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) report_death();
  if (count < 0) return;
  since_message_ += count;
  if (since_message_ > most_output || buffer_.size() > longest_line)
    throw PlayerFault(Fault::flood, "flooded its output");
  append_output({chunk.data(), static_cast<std::size_t>(count)});
}

// CR LF must count as one end of a line, as an empty line ends a response in GTP.
void Pipes::append_output(std::string_view bytes) {
  std::size_t end = buffer_.size();
  buffer_.append(bytes);
  for (const char byte : bytes) {
    if (std::exchange(after_return_, byte == '\r') && byte == '\n') continue;
    const bool is_plain = static_cast<unsigned char>(byte) >= ' ' || byte == '\n' || byte == '\t';
    buffer_[end++] = is_plain ? byte : byte == '\r' ? '\n' : ' ';
  }
  buffer_.resize(end);
}

bool Pipes::wait_for(int descriptor, short event, const WaitLimit& limit) {
  while (!limit.is_over()) {
    std::chrono::milliseconds slice = 100ms;
    if (limit.deadline) {
      slice = std::clamp(std::chrono::ceil<std::chrono::milliseconds>(
                             *limit.deadline - std::chrono::steady_clock::now()),
                         1ms, slice);
    }
    pollfd watched{.fd = descriptor, .events = event, .revents = 0};
    if (::poll(&watched, 1, static_cast<int>(slice.count())) > 0) return true;
    // A child of its own may be holding the pipe open.
    if (child_->has_exited() && ::poll(&watched, 1, 0) == 0) report_death();
  }
  return false;
}

void Pipes::report_death() {
  const bool exited = child_->exits_within(100ms);
  const std::string how = describe_exit(child_->end());
  throw PlayerFault(Fault::crash, exited ? fmt::format("crashed ({})", how) : "closed its pipes");
}

bool Pipes::quits_within(std::chrono::milliseconds time) noexcept {
  return write_all(input_.get(), "quit\n") && child_->exits_within(time);
}

}  // namespace ply::hosting
