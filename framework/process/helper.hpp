#pragma once

// A helper is this program started again as `plyboard --helper ROLE`, to run a plugin's code where
// a crash or an endless loop can be survived.

#include <span>

#include "process/channel.hpp"
#include "process/child_process.hpp"

namespace ply {

/// One kind of helper. It is declared beside the code that starts it, and listed in main().
struct HelperRole {
  const char* name;
  /// The helper's work. What it writes to `log` reaches its parent's log.
  void (*run)(Channel& parent, Logger& log);
  bool may_print = true;        ///< to standard error, even what it writes to standard output
  bool crash_is_usual = false;  ///< it then leaves no core file
};

/// A helper, as the process that started it sees it.
class Helper {
 public:
  /// Throws std::system_error.
  Helper(const HelperRole& role, Logger& log);

  Channel& channel() { return channel_; }
  const Channel& channel() const { return channel_; }
  /// Kills it if it still runs, and says how it ended: "signal 11, Segmentation fault".
  std::string end() { return describe_exit(process_.end()); }

 private:
  struct Sockets;
  Helper(const HelperRole& role, Logger& log, Sockets sockets);

  Channel channel_;
  ChildProcess process_;
};

inline constexpr std::string_view helper_flag = "--helper";

/// If the `arguments` after the program's name are a helper's, does its work and ends the process.
void run_if_helper(std::span<const std::string> arguments, std::span<const HelperRole> roles);

}  // namespace ply
