#pragma once

// Plain data, on its way between Python and C++.

#include "base/setting.hpp"
#include "binding/native_class.hpp"
#include "cli/json.hpp"

namespace ply::python {

/// As the same data in a YAML file would be read. Entries that are None are left out.
Setting setting_from(py::handle value);

KeyValues key_values_from(const py::dict& values);

/// From a sequence of `plyboard.Option`.
OptionSpecs option_specs_from(py::handle options);

/// Each with the type that its spec gives it.
py::dict options_dict(const Options& options, const OptionSpecs& specs);

py::object from_json(const cli::Json& json);

/// Throws InputError unless it is 0 or 1.
Side side_numbered(int number);

}  // namespace ply::python
