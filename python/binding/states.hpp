#pragma once

#include "binding/place.hpp"

namespace ply::python {

struct StateObject {
  static constexpr auto python_name = py::detail::const_name("State");
  Place place;
};

struct MoveObject {
  static constexpr auto python_name = py::detail::const_name("Move");
  Place place;  ///< from which it is played
  Move move;
};

/// The legal move that a Move, of any state, or a text stands for. Throws InputError.
Move legal_move(const Place& place, py::handle given);

/// The moves of a line that is played from `place`.
std::vector<MoveObject> moves_from(Place place, MoveSpan line);

void bind_states(py::module_& module);

}  // namespace ply::python
