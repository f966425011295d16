#include "binding/bindings.hpp"
#include "binding/states.hpp"

// NOLINTNEXTLINE(bugprone-*,modernize-*,readability-*): the macro is pybind11's
PYBIND11_MODULE(_core, module) {
  namespace python = ply::python;
  module.doc() = "The compiled part of the package. Use it through `plyboard`.";
  for (const auto bind :
       {python::bind_calls, python::bind_games, python::bind_states, python::bind_many_states,
        python::bind_training_games, python::bind_searching, python::bind_records,
        python::bind_players, python::bind_launcher, python::bind_kit_words,
        python::bind_scripted_games})
    bind(module);
}
