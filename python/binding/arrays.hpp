#pragma once

// Positions as NumPy arrays.

#include <pybind11/numpy.h>

#include "binding/states.hpp"

namespace ply::python {

/// An array of zeros with a row for each position. Its rows may be filled without the GIL.
template <class T>
class Rows {
 public:
  /// With a width of 0, each row is one number.
  explicit Rows(std::size_t count, std::size_t width = 0)
      : array_(py::module_::import("numpy").attr("zeros")(
            width > 0 ? py::tuple(py::make_tuple(count, width)) : py::tuple(py::make_tuple(count)),
            py::dtype::of<T>())),
        first_(array_.mutable_data()),
        width_(std::max<std::size_t>(width, 1)) {}

  T* operator[](std::size_t row) const { return first_ + row * width_; }
  const py::array_t<T>& array() const { return array_; }

 private:
  py::array_t<T> array_;
  T* first_;
  std::size_t width_;
};

// These two fill a row of zeros, and need no GIL.
void write_features(const State& state, Side viewer, const Inputs& inputs, float* row);
void write_legal_mask(const State& state, const StepNumbering& numbering, bool* row);

/// Throws InputError if no legal step has that number.
Move step_numbered(const State& state, const StepNumbering& numbering, std::int64_t number);

/// Throws InputError if the moves there are turns of several steps.
const StepNumbering& numbering_at(const Place& place);

py::array_t<float> features_of(const StateObject& state, std::optional<int> side);
py::array_t<bool> legal_mask_of(const StateObject& state);

}  // namespace ply::python
