#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/phrases.hpp"
#include "base/setting.hpp"
#include "base/unicode.hpp"
#include "protocol/messages.hpp"

namespace ply::protocol {

namespace {

std::string joined(Words words) { return fmt::format("{}", fmt::join(words, " ")); }

}  // namespace

NamedValue read_setoption(std::string_view line) {
  const std::vector<std::string_view> all = words(line);
  const auto name = std::ranges::find(all, "name");
  if (name == all.end()) return {};
  const auto value = std::find(name + 1, all.end(), "value");
  if (value == all.end()) return {joined({name + 1, value})};
  // The value keeps its own spacing: it may be a path.
  return {joined({name + 1, value}),
          std::string(trim(line.substr(value->data() + value->size() - line.data())))};
}

EngineOption EngineOption::read(Words words) {
  const auto name = std::ranges::find(words, "name");
  if (name == words.end()) return {};
  const auto is_keyword = [](std::string_view word) {
    return word == "type" || word == "default" || word == "min" || word == "max" || word == "var";
  };
  auto field = std::find(name + 1, words.end(), "type");
  EngineOption option{.name = joined({name + 1, field})};
  while (field != words.end()) {
    const auto end = std::find_if(field + 1, words.end(), is_keyword);
    std::string value = joined({field + 1, end});
    if (*field == "min") option.min = parse_integer(value);
    if (*field == "max") option.max = parse_integer(value);
    if (*field == "var") option.choices.push_back(value);
    if (*field == "type") option.type = value;
    if (*field == "default") option.fallback = value;
    field = end;
  }
  return option;
}

std::string EngineOption::write() const {
  std::string line = fmt::format("option name {} type {}", name, type);
  if (type != "button") line += " default " + (fallback.empty() ? "<empty>" : fallback);
  if (min && max) line += fmt::format(" min {} max {}", *min, *max);
  for (const std::string& choice : choices) line += " var " + choice;
  return line;
}

std::string EngineOption::check(std::string_view value) const {
  if (type == "button") return "";
  OptionSpec spec{.name = name, .min = min.value_or(INT64_MIN), .max = max.value_or(INT64_MAX)};
  if (type == "check") spec.kind = OptionKind::flag;
  if (type == "spin") spec.kind = OptionKind::integer;
  if (type == "combo" && !choices.empty()) spec.kind = OptionKind::choice;
  for (const std::string& choice : choices) spec.choices.push_back(lower_case(choice));
  std::string checked =
      read_options(Setting::from({{name, std::string(value)}}), {spec}, "engine").text(name);
  if (spec.kind != OptionKind::choice) return checked;
  return choices[std::ranges::find(spec.choices, checked) - spec.choices.begin()];
}

// Only a button goes without `value`. An empty text is sent as nothing, because some engines take
// `<empty>` for a file's name. A line break in a user's text would start a second command.
std::string EngineOption::write_setoption(std::string_view value) const {
  const std::string assignment = type == "button" ? "" : " value " + check(value);
  return printable("setoption name " + name + assignment) + '\n';
}

const EngineOption& find_option(std::span<const EngineOption> options, std::string_view name) {
  const std::string wanted = lower_case(joined(words(name)));
  std::vector<std::string> names;
  for (const EngineOption& option : options) {
    if (lower_case(option.name) == wanted) return option;
    names.push_back(option.name);
  }
  throw InputError(unknown_name("option", name, names));
}

}  // namespace ply::protocol
