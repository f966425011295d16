#pragma once

// A Python Move can be written out long after its state has moved on. So it remembers a Place, to
// which the state's one C++ State can be wound back or forward when that is needed.

#include "binding/calls.hpp"
#include "binding/games.hpp"

namespace ply::python {

/// A position, as the moves that lead to it. It is cheap to copy, and never changes.
class Place {
 public:
  enum class Pace { turns, steps };

  /// `pace` says what the moves of `state` are, in a game that has steps.
  static Place at_end_of(std::unique_ptr<State> state, Pace pace = Pace::turns);

  ChosenGame& game() const;
  bool goes_by_steps() const;
  std::size_t plies() const;
  /// `move` must be legal here.
  Place after(Move move) const;
  /// These two need a move to have been made.
  Place before() const;
  Move last_move() const;
  /// The same position, with a State of its own.
  Place independent() const;
  std::unique_ptr<State> clone_state() const;
  /// The same with whole turns as its moves. Throws InputError in the middle of one.
  std::unique_ptr<State> clone_in_turns() const;

  bool is_same_as(const Place& other) const {
    return line_ == other.line_ && cursor_ == other.cursor_;
  }

 private:
  friend class Visit;
  struct Link;
  struct Cursor;

  std::shared_ptr<Cursor> cursor_;
  std::shared_ptr<const Link> line_;  // null at the start
};

/// The State at a Place, for as long as this lives. Leave it as it was. Needs the GIL.
class Visit {
 public:
  explicit Visit(const Place& place);
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
  ~Visit();

  State& operator*() const;
  State* operator->() const { return &**this; }

 private:
  std::shared_ptr<Place::Cursor> cursor_;
  InUse in_use_;
  int exceptions_ = std::uncaught_exceptions();
};

bool is_mid_turn(const State& state);

}  // namespace ply::python
