#include "match/tuning.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/setting.hpp"

namespace ply {

namespace {

// A run's path is worked out from its results, so this covers the formulas of SpsaRun too.
constexpr std::string_view tuning_version = "1";

std::string parameter_key(std::size_t index, std::string_view field) {
  return fmt::format("parameter.{}.{}", index + 1, field);
}

}  // namespace

double Parameter::rounded(double value) const {
  constexpr int digits_of_range = 4;
  const double scale =
      whole ? 1 : std::pow(10, std::max(0.0, digits_of_range - std::floor(std::log10(max - min))));
  return std::clamp(std::round(value * scale) / scale, min, max) + 0.0;  // never -0
}

std::string Parameter::text(double value) const {
  return whole ? fmt::format("{:.0f}", value) : fmt::format("{}", value);
}

void write_tuning(const Tuning& tuning, std::map<std::string, std::string>& pairs) {
  pairs["tuning"] = tuning_version;
  if (tuning.lag) pairs["lag"] = std::to_string(*tuning.lag);
  for (std::size_t index = 0; index < tuning.parameters.size(); ++index) {
    const Parameter& parameter = tuning.parameters[index];
    const auto put = [&](std::string_view field, const auto& value) {
      pairs[parameter_key(index, field)] = fmt::format("{}", value);
    };
    put("name", parameter.name);
    put("setting", parameter.setting);
    put("start", parameter.start);
    put("min", parameter.min);
    put("max", parameter.max);
    put("whole", parameter.whole);
    if (parameter.step) put("step", *parameter.step);
    if (parameter.rate) put("rate", *parameter.rate);
  }
}

std::optional<Tuning> read_tuning(const std::map<std::string, std::string>& pairs) {
  if (!pairs.contains("tuning")) return std::nullopt;
  if (pairs.at("tuning") != tuning_version) {
    throw InputError(fmt::format("the tuning run has version {}, and this Plyboard reads up to {}",
                                 quote(pairs.at("tuning")), tuning_version));
  }
  const auto value_of = [&pairs](const std::string& key) {
    return pairs.contains(key) ? pairs.at(key) : "";
  };
  Tuning tuning{.lag = parse_integer(value_of("lag"))};
  bool is_sound = tuning.lag.value_or(1) > 0;
  for (std::size_t index = 0; pairs.contains(parameter_key(index, "name")); ++index) {
    const auto text = [&](std::string_view field) { return value_of(parameter_key(index, field)); };
    const auto number = [&](std::string_view field) {
      return parse_number(text(field)).value_or(NAN);
    };
    const Parameter& read = tuning.parameters.emplace_back(
        Parameter{text("name"), text("setting"), number("start"), number("min"), number("max"),
                  text("whole") == "true", parse_number(text("step")), parse_number(text("rate"))});
    is_sound = is_sound && read.min < read.max && read.min <= read.start && read.start <= read.max;
  }
  if (!is_sound || tuning.parameters.empty()) throw InputError("the tuned parameters are damaged");
  return tuning;
}

}  // namespace ply
