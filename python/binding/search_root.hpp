#pragma once

#include "binding/states.hpp"

namespace ply::python {

/// Searchers deal in whole turns, but a state may go step by step, and be in the middle of a turn.
/// This translates between the two, and changes nothing for any other state. Needs the GIL.
class SearchRoot {
 public:
  explicit SearchRoot(Place given);

  /// At the start of the turn that is due.
  const Place& turns() const { return turns_; }
  /// For SearchLimits::only: the turns that go on with one of `wanted`, or with any move if that is
  /// empty. Throws InputError for an illegal one.
  std::vector<Move> allowed_turns(const py::list& wanted) const;
  /// A line of whole turns, as moves of the given state.
  std::vector<MoveObject> moves_of(MoveSpan line) const;

 private:
  Place given_;
  Place turns_;
  std::vector<Move> steps_taken_;
};

}  // namespace ply::python
