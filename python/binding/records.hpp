#pragma once

#include "binding/states.hpp"
#include "record/record.hpp"

namespace ply::python {

/// A record that has been played through, or made from a state.
struct RecordObject {
  static constexpr auto python_name = py::detail::const_name("Record");
  Record record;
  Place end;
};

/// With the moves of `state`, and no result yet.
Record record_so_far(const State& state);

}  // namespace ply::python
