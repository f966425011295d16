#include "process/helper.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>

#include <plyboard/base/text.hpp>

#include "base/own_program.hpp"

namespace ply {

namespace {

constexpr int channel_number = 3;
constexpr int lifeline_number = 4;

int lowest_level_of(const Logger& log) {
  int level = 0;
  while (level < static_cast<int>(LogLevel::off) && !log.enabled(static_cast<LogLevel>(level)))
    ++level;
  return level;
}

ProcessSpec helper_spec(const HelperRole& role, const Logger& log, int socket) {
  // A plugin that prints must not spoil the parent's results.
  const int output = role.may_print ? STDERR_FILENO : ProcessSpec::null_device;
  const OwnProgram self = own_program();
  return {.program = self.file,
          .arguments = self.arguments(
              {std::string(helper_flag), role.name, std::to_string(lowest_level_of(log))}),
          .descriptors = {ProcessSpec::null_device, output, output, socket},
          .keeps_descriptors = true};
}

class ForwardingLog final : public Logger {
 public:
  ForwardingLog(Channel& parent, LogLevel lowest) : parent_(parent), lowest_(lowest) {}

  bool enabled(LogLevel level) const override { return level >= lowest_; }
  void write(LogLevel level, std::string_view message) override {
    if (enabled(level)) parent_.send_log(level, message);
  }

 private:
  Channel& parent_;
  LogLevel lowest_;
};

void prepare_process(const HelperRole& role) {
  for (const int number : {channel_number, lifeline_number}) ::fcntl(number, F_SETFD, FD_CLOEXEC);
  std::signal(SIGTERM, [](int) { ::kill(0, SIGKILL); });  // takes what it has started with it
  std::signal(SIGTTOU, SIG_IGN);  // it is not in the terminal's foreground group, yet may print
  const rlimit no_core{};
  if (role.crash_is_usual) ::setrlimit(RLIMIT_CORE, &no_core);
}

}  // namespace

struct Helper::Sockets {
  Sockets() {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
      throw_system_error("cannot start a helper process");
    ours = Descriptor(ends[0]);
    theirs = Descriptor(ends[1]);
    // A helper that has stopped reading must not hold its parent up for good.
    const timeval longest_send{.tv_sec = 30, .tv_usec = 0};
    ::setsockopt(ours.get(), SOL_SOCKET, SO_SNDTIMEO, &longest_send, sizeof longest_send);
  }

  Descriptor ours;
  Descriptor theirs;
};

Helper::Helper(const HelperRole& role, Logger& log) : Helper(role, log, Sockets()) {}

Helper::Helper(const HelperRole& role, Logger& log, Sockets sockets)
    : channel_(std::move(sockets.ours), &log),
      process_(helper_spec(role, log, sockets.theirs.get())) {}

void run_if_helper(std::span<const std::string> arguments, std::span<const HelperRole> roles) {
  // Typed by hand, the flag is left to be refused like any unknown one.
  int type = 0;
  socklen_t length = sizeof type;
  if (arguments.size() != 3 || arguments[0] != helper_flag ||
      ::getsockopt(channel_number, SOL_SOCKET, SO_TYPE, &type, &length) != 0)
    return;
  const auto role = std::ranges::find_if(
      roles, [&](const HelperRole& known) { return arguments[1] == known.name; });
  if (role == roles.end()) return;

  prepare_process(*role);
  Channel parent{Descriptor(channel_number)};
  ForwardingLog log(parent, static_cast<LogLevel>(parse_integer(arguments[2]).value_or(0)));
  [&]() noexcept { role->run(parent, log); }();
  std::fflush(nullptr);
  std::_Exit(0);  // a plugin's threads may still be running
}

}  // namespace ply
