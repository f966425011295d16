#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <utility>

namespace ply {

/// Owns a POSIX file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_ = -1;
};

/// Both ends close on exec.
struct Pipe {
  Pipe();

  Descriptor read_end;
  Descriptor write_end;
};

/// Throws std::system_error for errno, with `what` in front of its description.
[[noreturn]] void throw_system_error(const std::string& what);

/// False, with errno set, if not everything could be written.
bool write_all(int descriptor, std::string_view bytes);

/// Waits until a read would not block. False on a timeout or a signal.
bool wait_readable(int descriptor, std::chrono::microseconds timeout);

/// "signal 9, Killed" or "exit status 3", for a status from waitpid().
std::string describe_exit(int wait_status);

}  // namespace ply
