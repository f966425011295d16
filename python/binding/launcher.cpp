// The whole launcher, inside Python, where it can load plugins that are Python files.

#include "base/own_program.hpp"
#include "binding/bindings.hpp"
#include "binding/calls.hpp"
#include "binding/games.hpp"
#include "cli/command.hpp"
#include "plugin/script.hpp"
#include "plugin/source_cache.hpp"

namespace ply::python {

namespace {

std::vector<Plugin> load_script(const std::filesystem::path& copy) {
  const GilHeld gil;
  const py::object loaded =
      py::module_::import("plyboard._scripts").attr("load_copy")(copy, source_of_script(copy));
  if (py::isinstance<py::str>(loaded)) throw std::runtime_error(loaded.cast<std::string>());
  std::vector<Plugin> plugins;
  for (const py::handle each : loaded)
    plugins.push_back(NativeClass<PluginObject>::value_in(each)->plugin);
  return plugins;
}

// As paths, so that arguments keep their bytes whatever their encoding.
int launch_inside_python(const std::vector<std::filesystem::path>& arguments) {
  script_loader() = load_script;
  const py::gil_scoped_release released;
  const int status = cli::launch({arguments.begin(), arguments.end()});
  std::fflush(nullptr);
  return status;
}

}  // namespace

void bind_launcher(py::module_& module) {
  module.attr("version") = PLYBOARD_VERSION;
  module.def(
      "set_own_program",
      [](const std::filesystem::path& program, const std::vector<std::filesystem::path>& arguments,
         const std::filesystem::path& prefix) {
        set_own_program({program, {arguments.begin(), arguments.end()}}, prefix);
      },
      py::arg("program"), py::arg("arguments"), py::arg("prefix"));
  module.def("launch", launch_inside_python, py::arg("arguments"));
}

}  // namespace ply::python
