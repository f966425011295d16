#include "cli/interrupts.hpp"

#include <atomic>
#include <condition_variable>
#include <csignal>
#include <ctime>
#include <mutex>

namespace ply::cli {

namespace {

std::atomic<std::time_t> first_interrupt = 0;

// Launchers and `timeout` may pass one signal on twice in quick succession; that is not impatience.
void on_interrupt(int signal) {
  const std::time_t now = std::time(nullptr);
  std::time_t earlier = 0;
  if (!first_interrupt.compare_exchange_strong(earlier, now) && signal == SIGINT &&
      now > earlier + 1) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
}

}  // namespace

void catch_interrupts() {
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
  if (std::signal(SIGHUP, on_interrupt) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // under nohup
}

bool interrupted() { return first_interrupt != 0; }

StopOnInterrupt::StopOnInterrupt() {
  catch_interrupts();
  watcher_ = std::jthread([this](const std::stop_token& finished) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any sleeper;
    while (!finished.stop_requested() && !interrupted()) {
      sleeper.wait_for(lock, finished, std::chrono::milliseconds(10), interrupted);
    }
    if (interrupted()) source_.request_stop();
  });
}

}  // namespace ply::cli
