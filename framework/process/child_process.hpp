#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "base/descriptor.hpp"

namespace ply {

/// A program to run. No shell sees it.
struct ProcessSpec {
  static constexpr int null_device = -1;

  std::filesystem::path program{};
  std::vector<std::string> arguments{};
  std::filesystem::path folder{};  ///< to run in; empty for the current one
  /// What become its descriptors 0, 1, 2 and so on. It inherits no others.
  std::vector<int> descriptors{};
  /// The program leaves descriptors that it does not know open, as Plyboard does. That saves the
  /// second process which otherwise watches for this one's death.
  bool keeps_descriptors = false;
};

/// A running program, in a process group of its own, so that Ctrl-C does not reach it. It and all
/// that it starts end with this object, or with this process, even after `kill -9`.
///
/// Every process that Plyboard starts is one of these. It is started by exec and never by a bare
/// fork, which is unsafe in a process that has threads or has joined an MPI job.
class ChildProcess {
 public:
  /// Throws std::system_error.
  explicit ChildProcess(ProcessSpec spec);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() { end(); }

  /// Asks it to stop, as Ctrl-C would.
  void interrupt() const;
  bool has_exited() const;
  bool exits_within(std::chrono::milliseconds time) const;
  /// Kills whatever is left, and returns the program's own status, as waitpid() gives it.
  int end();

 private:
  void start_with_lifeline(ProcessSpec spec);
  void start_with_guardian(const ProcessSpec& spec);

  Descriptor guardian_input_;
  pid_t guardian_ = 0;
  pid_t pid_ = 0;
  int status_ = 0;
};

}  // namespace ply
