#pragma once

#include <chrono>

#include "match/messages.hpp"
#include "process/shared_memory.hpp"
#include "record/record.hpp"

namespace ply {

/// Memory that a worker shares with its runner: who is being waited for, until when, and the game
/// so far. If the worker hangs or dies, the runner scores and records the game from this alone,
/// without running any of a plugin's code.
class Journal {
 public:
  enum class Phase : std::uint8_t { setting_up, off_the_clock, on_the_clock };

  struct Watch {
    Phase phase = Phase::setting_up;
    Side side = Side::first;
    bool opponent_can_win = true;
  };

  /// For the runner.
  Journal();
  /// For the worker, which alone may write tags, moves and results.
  explicit Journal(SharedMemory::Id id);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  SharedMemory::Id id() const { return memory_.id(); }

  // For the worker; and for the runner while the worker is idle.
  void clear();
  void watch(Watch watch, std::chrono::steady_clock::time_point deadline);
  void write_opening_hash(std::uint64_t hash);
  /// Safe from any thread, and allocates nothing.
  void note_shortage();
  void write_tags(const Record& record);
  /// `notation` is the move in one word, which a record may abbreviate.
  void write_move(const RecordMove& move, const std::string& notation);
  void write_result(const GameResult& result);
  Usage& usage(Side side);

  // For the runner. All but deadline() need the worker to be gone.
  std::chrono::steady_clock::time_point deadline() const;
  Watch watched() const;
  std::uint64_t opening_hash() const;
  /// Whether the worker was ever refused memory or another resource, since forget_shortage().
  bool met_shortage() const;
  void forget_shortage();
  struct Contents {
    Record record{};
    std::vector<std::string> notations{};  ///< of the record's moves
    std::optional<GameResult> result{};
    PerSide<Usage> usage{};
  };
  Contents read() const;

 private:
  struct Shared;
  class Writer;

  SharedMemory memory_;
  Shared* shared_;
  std::unique_ptr<Writer> writer_;
};

}  // namespace ply
