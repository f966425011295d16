#pragma once

#include "match/referee.hpp"
#include "process/helper.hpp"

namespace ply {

/// A helper process that plays one game at a time, so that a crash or a hang costs only that game.
/// It dies with the runner, however the runner dies.
class Worker {
 public:
  /// `number` tells it from the others on its machine, and picks its CPUs.
  Worker(const BatchContext& batch, int number) : batch_(batch), number_(number) {}
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  bool busy() const { return job_.has_value(); }
  /// Starts the process if there is none.
  void submit(const Job& job);

  /// To wait on while it is busy.
  int descriptor() const { return process_ ? process_->channel().descriptor() : -1; }
  /// Its game, if that is over: played, lost by a crash or an overrun, or left unfinished by a
  /// failure of the host. Does not block, and must be called several times a second.
  std::optional<FinishedGame> poll();

 private:
  std::optional<FinishedGame> receive();
  FinishedGame score_from_journal(bool overran);
  std::optional<std::string> host_failure_behind(const GameResult& result) const;

  BatchContext batch_;
  int number_;
  Journal journal_;
  std::optional<Helper> process_;
  std::optional<Job> job_;
  std::optional<std::string> start_failure_;
  Instant last_poll_;
  bool paused_ = false;  // during this game
};

}  // namespace ply
