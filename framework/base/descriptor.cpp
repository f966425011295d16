#include "base/descriptor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <system_error>

#include <fmt/format.h>

namespace ply {

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("cannot make a pipe");
  read_end = Descriptor(ends[0]);
  write_end = Descriptor(ends[1]);
}

void throw_system_error(const std::string& what) {
  throw std::system_error(errno, std::generic_category(), what);
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(written);
  }
  return true;
}

bool wait_readable(int descriptor, std::chrono::microseconds timeout) {
  const long micros = std::max<long>(timeout.count(), 0);
  const timespec limit{.tv_sec = micros / 1'000'000, .tv_nsec = micros % 1'000'000 * 1000};
  pollfd watched{.fd = descriptor, .events = POLLIN, .revents = 0};
  return ::ppoll(&watched, 1, &limit, nullptr) > 0;
}

std::string describe_exit(int wait_status) {
  if (!WIFSIGNALED(wait_status)) return fmt::format("exit status {}", WEXITSTATUS(wait_status));
  const int signal = WTERMSIG(wait_status);
  return fmt::format("signal {}, {}", signal, ::strsignal(signal));
}

}  // namespace ply
