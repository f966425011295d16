#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>

#include <plyboard/play/player.hpp>

namespace ply {

struct AnswerDraw {
  bool accept = false;
};
struct AnswerResignation {
  bool accept = false;
};
/// Both sides have settled on a draw elsewhere, while the clocks ran.
struct AgreeDraw {};
/// Stops the clocks and the players, until either side resumes.
struct Pause {};
struct Resume {};
/// Undoes the latest take-back, if no move has been played since.
struct Redo {};

/// All that a side can do. A Player's Action is one of these too.
using SeatAction = std::variant<Play, Resign, OfferDraw, AnswerDraw, AgreeDraw, TakeBack, Leave,
                                Pause, Resume, Redo, AnswerResignation>;

struct PostedAction {
  Side side = Side::first;
  SeatAction action{};
};

/// Carries actions to a game loop from either side, whoever is to move. Safe to use from any
/// thread.
class ActionQueue {
 public:
  void post(Side side, SeatAction action);

  /// The oldest; none if it is empty.
  std::optional<PostedAction> take();
  /// How many have been taken in all.
  int taken() const;
  /// Returns once it is not empty, or at the `deadline` or the `stop`.
  void wait(std::optional<Instant> deadline, const std::stop_token& stop) const;
  /// Is requested as soon as an action is waiting, to cut a search short.
  std::stop_token interruption() const;

 private:
  mutable std::mutex mutex_;
  mutable std::condition_variable_any posted_;
  std::deque<PostedAction> waiting_;
  std::stop_source interruption_;
  int taken_ = 0;
};

}  // namespace ply
