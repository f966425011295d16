#pragma once

// All use of MPI itself is in a library of its own, which is loaded only in a job of several ranks.
// Some builds of MPI take half a second to load, which every command and helper would otherwise
// pay.

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <thread>

namespace ply {

/// This process's place in an MPI job, which it leaves when this is destroyed.
class MpiLink {
 public:
  struct Message {
    int rank = 0;
    int kind = 0;
    std::string bytes;
  };

  virtual ~MpiLink() = default;

  virtual void send(int to, int kind, const std::string& bytes) = 0;
  virtual std::optional<Message> try_receive() = 0;
  /// Ends every rank.
  virtual void abort() = 0;

  int rank = 0;
  int ranks = 1;
  int rank_on_machine = 0;
};

/// MPI's own waits spin, so this one sleeps: briefly at first, and longer the longer it has waited.
class Backoff {
 public:
  using Time = std::chrono::microseconds;

  Time next() const {
    const auto waited = std::chrono::duration_cast<Time>(std::chrono::steady_clock::now() - start_);
    return std::clamp<Time>(waited / 8, Time(50), std::chrono::milliseconds(10));
  }
  void sleep() const { std::this_thread::sleep_for(next()); }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace ply

/// What that library exports. The caller owns the result.
extern "C" __attribute__((visibility("default"))) ply::MpiLink* plyboard_join_mpi();
