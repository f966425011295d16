#pragma once

#include <deque>

#include "match/worker.hpp"

namespace ply {

/// Somewhere to have games played.
class Workers {
 public:
  virtual ~Workers() = default;

  /// How many games can be under way at once.
  virtual int capacity() const = 0;
  /// There must be fewer than capacity() games under way.
  virtual void submit(const Job& job) = 0;
  /// The games that have ended. Waits for one, but no longer than `longest_wait`.
  virtual std::vector<FinishedGame> collect(Duration longest_wait) = 0;
};

/// Worker processes on this machine.
class LocalWorkers final : public Workers {
 public:
  LocalWorkers(const BatchContext& batch, int count, int first_number = 0);

  int capacity() const override { return static_cast<int>(workers_.size()); }
  void submit(const Job& job) override;
  std::vector<FinishedGame> collect(Duration longest_wait) override;

 private:
  std::deque<Worker> workers_;
};

/// Has a worker run Referee::check_start_up(). Empty if nothing went wrong.
std::string start_up_error(LocalWorkers& idle, Job job);

/// Has a worker create every player and an opening, before anything is played or stored.
/// Throws InputError if that fails.
void check_start_up(const BatchContext& batch);

}  // namespace ply
