#include "process/child_process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <system_error>
#include <thread>

namespace ply {

namespace {

/// `group` 0 starts a new process group.
pid_t spawn(const ProcessSpec& spec, pid_t group) {
  const auto count = static_cast<int>(spec.descriptors.size());
  // A descriptor with a low number could be overwritten before its own turn to be passed on.
  std::vector<Descriptor> copies;
  for (const int given : spec.descriptors) {
    copies.emplace_back(given < 0 ? -1 : ::fcntl(given, F_DUPFD_CLOEXEC, count));
    if (given >= 0 && !copies.back() && errno != EBADF)
      throw_system_error("cannot run " + spec.program.string());
  }
  posix_spawn_file_actions_t files;
  ::posix_spawn_file_actions_init(&files);
  for (int number = 0; number < count; ++number) {
    if (copies[number]) {
      ::posix_spawn_file_actions_adddup2(&files, copies[number].get(), number);
    } else {
      ::posix_spawn_file_actions_addopen(&files, number, "/dev/null", O_RDWR, 0);
    }
  }
  ::posix_spawn_file_actions_addclosefrom_np(&files, count);
  if (!spec.folder.empty()) ::posix_spawn_file_actions_addchdir_np(&files, spec.folder.c_str());

  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  sigset_t ignored_here;
  ::sigemptyset(&ignored_here);
  for (const int signal : {SIGPIPE, SIGXFSZ}) ::sigaddset(&ignored_here, signal);
  ::posix_spawnattr_setsigdefault(&attributes, &ignored_here);
  ::posix_spawnattr_setpgroup(&attributes, group);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  std::vector<std::string> words = spec.arguments;
  words.insert(words.begin(), spec.program);
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
  pid_t pid = 0;
  const int error =
      ::posix_spawn(&pid, spec.program.c_str(), &files, &attributes, argv.data(), environ);
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&files);
  if (error != 0)
    throw std::system_error(error, std::generic_category(), "cannot run " + spec.program.string());
  return pid;
}

int reap(pid_t pid) {
  int status = 0;
  while (::waitpid(pid, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

}  // namespace

// Both ways rest on a pipe that only this process can write to, and which therefore closes when it
// dies. Linux's parent-death signal would not do: it misses the children of a wrapper script, and
// comes too early if the thread that started the child ends.
ChildProcess::ChildProcess(ProcessSpec spec) {
  spec.keeps_descriptors ? start_with_lifeline(std::move(spec)) : start_with_guardian(spec);
}

// The child holds a read end of the pipe, which is set to signal its group with SIGKILL.
void ChildProcess::start_with_lifeline(ProcessSpec spec) {
  static const Pipe lifeline;
  // Opened afresh, as copies of one descriptor would share the group to signal.
  const std::string path = "/proc/self/fd/" + std::to_string(lifeline.read_end.get());
  const Descriptor read_end(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!read_end) throw_system_error("cannot run " + spec.program.string());
  spec.descriptors.push_back(read_end.get());
  pid_ = spawn(spec, 0);
  ::fcntl(read_end.get(), F_SETOWN, -pid_);
  ::fcntl(read_end.get(), F_SETSIG, SIGKILL);
  ::fcntl(read_end.get(), F_SETFL, O_ASYNC);
}

// The guardian is a shell that waits for the pipe to close, and then kills its own process group.
void ChildProcess::start_with_guardian(const ProcessSpec& spec) {
  Pipe pipe;
  guardian_ = spawn(
      {.program = "/bin/sh",
       .arguments = {"-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0"},
       .folder = "/",
       .descriptors = {pipe.read_end.get(), ProcessSpec::null_device, ProcessSpec::null_device}},
      0);
  guardian_input_ = std::move(pipe.write_end);
  try {
    pid_ = spawn(spec, guardian_);
  } catch (const std::system_error&) {
    end();
    throw;
  }
}

void ChildProcess::interrupt() const {
  if (pid_ != 0) ::kill(pid_, SIGINT);
}

bool ChildProcess::has_exited() const {
  siginfo_t info{};
  return pid_ == 0 || ::waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

bool ChildProcess::exits_within(std::chrono::milliseconds time) const {
  for (; time.count() > 0 && !has_exited(); --time)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  return has_exited();
}

int ChildProcess::end() {
  if (const pid_t group = guardian_ != 0 ? guardian_ : pid_; group != 0) ::kill(-group, SIGKILL);
  if (pid_ != 0) ::kill(pid_, SIGKILL);  // it may have left the group
  if (guardian_ != 0) reap(std::exchange(guardian_, 0));
  if (pid_ != 0) status_ = reap(std::exchange(pid_, 0));
  return status_;
}

}  // namespace ply
