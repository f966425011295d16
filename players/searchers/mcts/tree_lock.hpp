#pragma once

#include <mutex>

namespace mcts {

/// Threads take turns in the one tree, and play out at the same time. A turn lasts microseconds, so
/// one that has to wait tries again for a while before it sleeps.
class TreeLock {
 public:
  explicit TreeLock(bool is_shared) : is_shared_(is_shared) {}

  void lock() {
    constexpr int tries = 2000;
    if (!is_shared_) return;
    for (int tried = 0; tried < tries; ++tried) {
      if (mutex_.try_lock()) return;
    }
    mutex_.lock();
  }
  void unlock() {
    if (is_shared_) mutex_.unlock();
  }

 private:
  bool is_shared_;
  std::mutex mutex_;
};

/// Lets go of a lock for as long as it lives.
class Unlocked {
 public:
  explicit Unlocked(TreeLock& lock) : lock_(lock) { lock_.unlock(); }
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked() { lock_.lock(); }

 private:
  TreeLock& lock_;
};

}  // namespace mcts
