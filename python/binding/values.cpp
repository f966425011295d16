#include "binding/values.hpp"

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

namespace ply::python {

namespace {

std::string scalar_text(py::handle value) {
  if (py::isinstance<py::bool_>(value)) return value.cast<bool>() ? "true" : "false";
  return py::str(value);
}

Setting nested_setting(py::handle value, std::string key, int depth) {
  constexpr int deepest = 16;
  if (depth > deepest) throw InputError("the settings are nested too deeply");
  Setting setting{.key = std::move(key)};
  if (py::isinstance<py::dict>(value)) {
    for (const py::handle item : py::list(value.attr("items")())) {
      const auto [name, child] = item.cast<std::pair<py::object, py::object>>();
      if (!child.is_none())
        setting.children.push_back(nested_setting(child, py::str(name), depth + 1));
    }
  } else if (py::isinstance<py::list>(value) || py::isinstance<py::tuple>(value)) {
    setting.form = Setting::Form::list;
    for (const py::handle child : py::tuple(py::reinterpret_borrow<py::object>(value)))
      setting.children.push_back(nested_setting(child, "", depth + 1));
  } else {
    setting = Setting::scalar(setting.key, scalar_text(value));
  }
  return setting;
}

OptionKind kind_of(py::handle option) {
  const py::object usual = option.attr("default");
  if (py::isinstance<py::bool_>(usual)) return OptionKind::flag;
  if (py::isinstance<py::int_>(usual)) return OptionKind::integer;
  if (py::isinstance<py::float_>(usual)) return OptionKind::number;
  return py::len(option.attr("choices")) > 0 ? OptionKind::choice : OptionKind::text;
}

}  // namespace

Setting setting_from(py::handle value) { return nested_setting(value, "", 0); }

KeyValues key_values_from(const py::dict& values) {
  KeyValues pairs;
  for (const Setting& child : setting_from(values).children)
    pairs.emplace_back(child.key, child.as_text());
  return pairs;
}

OptionSpecs option_specs_from(py::handle options) {
  OptionSpecs specs;
  for (const py::handle option : options) {
    specs.push_back({.name = option.attr("name").cast<std::string>(),
                     .kind = kind_of(option),
                     .help = option.attr("help").cast<std::string>(),
                     .fallback = scalar_text(option.attr("default")),
                     .min = option.attr("min").cast<std::int64_t>(),
                     .max = option.attr("max").cast<std::int64_t>(),
                     .choices = option.attr("choices").cast<std::vector<std::string>>()});
  }
  Setting defaults;
  for (const OptionSpec& spec : specs)
    defaults.children.push_back(Setting::scalar(spec.name, *spec.fallback));
  located("the default of an option", [&] { read_options(defaults, specs, "option"); });
  return specs;
}

py::dict options_dict(const Options& options, const OptionSpecs& specs) {
  py::dict values;
  for (const OptionSpec& spec : specs) {
    if (!options.has(spec.name)) continue;
    const std::string& name = spec.name;
    values[py::str(name)] = spec.kind == OptionKind::flag      ? py::cast(options.flag(name))
                            : spec.kind == OptionKind::integer ? py::cast(options.integer(name))
                            : spec.kind == OptionKind::number  ? py::cast(options.number(name))
                            : spec.kind == OptionKind::list    ? py::cast(options.list(name))
                            : spec.kind == OptionKind::map ? py::dict(py::cast(options.map(name)))
                                                           : py::cast(options.text(name));
  }
  return values;
}

py::object from_json(const cli::Json& json) {
  return py::module_::import("json").attr("loads")(cli::json_text(json));
}

Side side_numbered(int number) {
  if (number != 0 && number != 1)
    throw InputError(fmt::format("a side is 0 (FIRST) or 1 (SECOND), not {}", number));
  return static_cast<Side>(number);
}

}  // namespace ply::python
