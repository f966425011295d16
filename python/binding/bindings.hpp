#pragma once

// The parts of the module that no other part needs. Python classes in plyboard/ wrap and document
// what they add.

#include "binding/native_class.hpp"

namespace ply::python {

void bind_many_states(py::module_& module);
void bind_training_games(py::module_& module);
void bind_searching(py::module_& module);
void bind_records(py::module_& module);
void bind_players(py::module_& module);
void bind_launcher(py::module_& module);

// In kit/.
void bind_kit_words(py::module_& module);
void bind_scripted_games(py::module_& module);

}  // namespace ply::python
