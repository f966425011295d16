#include "config/parameter_check.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/phrases.hpp"
#include "base/setting.hpp"
#include "match/tuned_player.hpp"
#include "match/workers.hpp"

namespace ply {

namespace {

bool takes_numbers(const OptionSpec& spec) {
  return spec.kind == OptionKind::integer || spec.kind == OptionKind::number;
}

bool has_fractions(const Parameter& parameter) {
  return std::ranges::any_of(std::array{parameter.start, parameter.min, parameter.max},
                             [](double value) { return value != std::trunc(value); });
}

/// A value in the range that is no whole number.
double fraction_in(const Parameter& parameter) {
  return std::clamp(std::floor(parameter.min) + 0.5, parameter.min, parameter.max);
}

class ParameterCheck {
 public:
  explicit ParameterCheck(const BatchContext& batch)
      : player_(batch.settings.players.front()), worker_(batch, 1) {}

  Parameter settle(const WrittenParameter& written) {
    Parameter parameter = written.parameter;
    if (const OptionSpec* key = key_for(parameter)) {
      check_key(parameter, *key);
      parameter.setting = key->name;
      parameter.whole = key->kind == OptionKind::integer || written.whole == true;
    } else {
      if (key_named("options") == nullptr)
        throw InputError(unknown_name("parameter", parameter.name, numeric_keys()));
      parameter.setting = as_entry(parameter.name);
      parameter.whole = written.whole ? *written.whole : !takes_fractions(parameter);
    }
    if (parameter.whole && has_fractions(parameter))
      throw InputError(quote(parameter.name) + " is whole, so its start, min and max must be too");
    if (!settled_.insert(lower_case(parameter.setting)).second)
      throw InputError(quote(parameter.name) + " is among the parameters twice");
    return parameter;
  }

  /// What is wrong if the player does not take the ends of these ranges, or values within them.
  std::string refusal_of(std::span<const Parameter> parameters) {
    std::array<KeyValues, 3> trials;
    for (const Parameter& parameter : parameters) {
      const std::array values{parameter.min, parameter.max,
                              parameter.whole ? parameter.start : fraction_in(parameter)};
      for (std::size_t trial = 0; trial < trials.size(); ++trial)
        trials.at(trial).emplace_back(parameter.setting, parameter.text(values.at(trial)));
    }
    for (const KeyValues& values : trials) {
      if (std::string error = error_with(values); !error.empty()) return error;
    }
    return "";
  }

  /// For an option that the player refused, which may be a misspelt key.
  std::string hint_for(const Parameter& parameter) const {
    for (const std::string& key : numeric_keys()) {
      const int distance = edit_distance(parameter.name, key);
      if (distance > 0 && distance <= (key.size() > 5 ? 2 : 1))
        return fmt::format("did you mean the key {}? As an option: ", quote(key));
    }
    return "";
  }

 private:
  static std::string as_entry(std::string_view name) {
    if (lower_case(name).starts_with(entry_prefix)) name.remove_prefix(entry_prefix.size());
    return std::string(entry_prefix).append(name);
  }

  const OptionSpec* key_named(std::string_view name) const {
    const OptionSpecs& specs = player_.type->options;
    const auto found = std::ranges::find(specs, lower_case(name), &OptionSpec::name);
    return found != specs.end() ? &*found : nullptr;
  }

  std::vector<std::string> numeric_keys() const {
    std::vector<std::string> names;
    for (const OptionSpec& spec : player_.type->options) {
      if (takes_numbers(spec)) names.push_back(spec.name);
    }
    return names;
  }

  // An engine may have an option `Depth` beside the player's key `depth`.
  const OptionSpec* key_for(const Parameter& parameter) {
    const OptionSpec* key = key_named(parameter.name);
    if (key == nullptr || key_named("options") == nullptr) return key;
    const KeyValues entries = player_.options.map("options");
    if (std::ranges::count(entries, parameter.name, &KeyValues::value_type::first) > 0)
      return nullptr;
    if (key->name == parameter.name && takes_numbers(*key)) return key;
    return takes(as_entry(parameter.name), parameter.start) ? nullptr : key;
  }

  static void check_key(const Parameter& parameter, const OptionSpec& key) {
    if (!takes_numbers(key)) {
      throw InputError(fmt::format("{} cannot be tuned, as it is not a number but {}",
                                   quote(key.name), describe_values(key)));
    }
    for (const double value : {parameter.min, parameter.max})
      read_options(Setting::from({{key.name, fmt::format("{}", value)}}), {key}, "player");
  }

  bool takes_fractions(const Parameter& parameter) {
    return has_fractions(parameter) || takes(parameter.setting, fraction_in(parameter));
  }

  bool takes(const std::string& setting, double value) {
    return error_with({{setting, fmt::format("{}", value)}}).empty();
  }

  std::string error_with(KeyValues values) {
    Job job;
    job.values.first = std::move(values);
    return start_up_error(worker_, job);
  }

  const PlayerSetup& player_;
  LocalWorkers worker_;
  std::set<std::string> settled_;
};

}  // namespace

std::vector<Parameter> checked_parameters(std::span<const WrittenParameter> written,
                                          const BatchContext& batch) {
  ParameterCheck check(batch);
  std::vector<Parameter> parameters;
  parameters.reserve(written.size());
  for (const WrittenParameter& each : written)
    parameters.push_back(located(each.place, [&] { return check.settle(each); }));
  const std::string together = check.refusal_of(parameters);
  if (together.empty()) return parameters;

  check_start_up(batch);  // the player may be at fault whatever its values
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    const Parameter& parameter = parameters[index];
    if (const std::string error = check.refusal_of({&parameter, 1}); !error.empty()) {
      throw InputError(written[index].place,
                       fmt::format("cannot tune {}: {}{}", quote(parameter.name),
                                   check.hint_for(parameter), error));
    }
  }
  throw InputError(written.front().place, "cannot tune these parameters together: " + together);
}

}  // namespace ply
