#include "base/setting.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/home_folder.hpp"
#include "base/phrases.hpp"
#include "base/unicode.hpp"

namespace ply {

namespace {

using Form = Setting::Form;

bool contains(const std::vector<std::string>& names, std::string_view name) {
  return std::ranges::find(names, lower_case(name), lower_case) != names.end();
}

auto find_child(auto& children, std::string_view key) {
  return std::ranges::find(children, lower_case(key),
                           [](const Setting& child) { return lower_case(child.key); });
}

[[noreturn]] void refuse(const Setting& setting, std::string_view expected) {
  const std::string found = setting.form == Form::scalar ? "not " + quote(setting.text)
                            : setting.form == Form::list ? "not a list"
                            : setting.form == Form::map  ? "not keys with values"
                                                         : "but has no value";
  const std::string subject = setting.key.empty() ? "this" : quote(setting.key);
  throw InputError(setting.place, fmt::format("{} must be {}, {}", subject, expected, found));
}

void refuse_repeated_keys(const Setting& map) {
  std::set<std::string> seen;
  for (const Setting& child : map.children) {
    if (!seen.insert(lower_case(child.key)).second) {
      throw InputError(child.place, "repeated key " + quote(child.key));
    }
  }
}

std::optional<std::string> canonical_flag(const std::string& text) {
  if (text == "true" || text == "yes" || text == "on" || text == "1") return "true";
  if (text == "false" || text == "no" || text == "off" || text == "0") return "false";
  return std::nullopt;
}

std::optional<std::string> canonical_scalar(const Setting& setting, const OptionSpec& spec) {
  std::string word = lower_case(trim(plain_punctuation(setting.text)));
  const auto in_range = [&](auto value) {
    return value && *value >= spec.min && *value <= spec.max;
  };
  switch (spec.kind) {
    case OptionKind::integer:
      if (const auto value = parse_integer(word); in_range(value)) return std::to_string(*value);
      return spec.choices.empty() || parse_integer(word) ? std::nullopt : canonical_flag(word);
    case OptionKind::number:
      if (in_range(parse_number(word)) || contains(spec.choices, word)) return word;
      return std::nullopt;
    case OptionKind::flag: return canonical_flag(word);
    case OptionKind::choice:
      if (contains(spec.choices, word)) return word;
      return std::nullopt;
    case OptionKind::path:
      if (setting.text.empty()) return std::nullopt;
      if (const auto flag = canonical_flag(word)) word = flag == "true" ? "default" : "none";
      if (contains(spec.choices, word)) return word;
      return (setting.folder / expand_home(setting.text)).lexically_normal().string();
    default: return setting.text;
  }
}

KeyValues read_items(const Setting& setting, const OptionSpec& spec) {
  KeyValues items;
  if (setting.form == Form::empty) return items;
  if (spec.kind == OptionKind::list && setting.form == Form::scalar) {
    for (const std::string_view word : words(setting.text)) items.emplace_back("", word);
    return items;
  }
  if (setting.form != (spec.kind == OptionKind::list ? Form::list : Form::map)) {
    refuse(setting, describe_values(spec));
  }
  if (spec.kind == OptionKind::map) refuse_repeated_keys(setting);
  for (const Setting& child : setting.children) {
    items.emplace_back(child.key, child.form == Form::empty ? "" : child.as_text());
  }
  return items;
}

Options::Value read_value(const Setting& setting, const OptionSpec& spec) {
  if (spec.kind == OptionKind::list || spec.kind == OptionKind::map) {
    return {.items = read_items(setting, spec), .given = true};
  }
  if (setting.form == Form::scalar) {
    if (auto text = canonical_scalar(setting, spec))
      return {.text = std::move(*text), .given = true};
  }
  refuse(setting, describe_values(spec));
}

}  // namespace

Setting Setting::scalar(std::string key, std::string text, std::string place) {
  return {.key = std::move(key),
          .form = Form::scalar,
          .text = std::move(text),
          .place = std::move(place)};
}

Setting Setting::from(const KeyValues& pairs, const std::string& place) {
  Setting map{.place = place};
  for (const auto& [name, value] : pairs) map.children.push_back(scalar(name, value, place));
  return map;
}

const Setting* Setting::find(std::string_view child_key) const {
  const auto found = find_child(children, child_key);
  return found == children.end() ? nullptr : &*found;
}

void Setting::set(Setting child) {
  const auto found = find_child(children, child.key);
  if (found == children.end()) {
    children.push_back(std::move(child));
  } else {
    *found = std::move(child);
  }
}

Setting Setting::without(const std::vector<std::string>& keys) const {
  Setting rest = *this;
  std::erase_if(rest.children, [&](const Setting& child) { return contains(keys, child.key); });
  return rest;
}

void Setting::expect_keys(const std::vector<std::string>& known, std::string_view owner) const {
  if (form != Form::map && form != Form::empty) refuse(*this, "keys with values");
  refuse_repeated_keys(*this);
  for (const Setting& child : children) {
    if (contains(known, child.key)) continue;
    throw InputError(child.place, unknown_name(fmt::format("{} key", owner), child.key, known));
  }
}

const std::string& Setting::as_text() const {
  if (form != Form::scalar) refuse(*this, "a single value");
  return text;
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) {
    return std::nullopt;
  }
  return value;
}

Options read_options(const Setting& map, const OptionSpecs& specs, std::string_view owner,
                     const std::vector<std::string>& handled) {
  std::vector<std::string> known = handled;
  for (const OptionSpec& spec : specs) known.push_back(spec.name);
  map.expect_keys(known, owner);

  Options::Values values;
  for (const OptionSpec& spec : specs) {
    if (const Setting* given = map.find(spec.name)) {
      values[spec.name] = read_value(*given, spec);
    } else if (spec.fallback) {
      values[spec.name].text = *spec.fallback;
    } else if (spec.required) {
      throw InputError(map.place,
                       fmt::format("{} needs the key '{}': {}", owner, spec.name, spec.help));
    }
  }
  return Options(std::move(values));
}

std::string describe_values(const OptionSpec& spec) {
  switch (spec.kind) {
    case OptionKind::integer:
      return fmt::format("a whole number from {} to {}{}", spec.min, spec.max,
                         spec.choices.empty() ? "" : ", true or false");
    case OptionKind::number:
      return fmt::format("a number from {} to {}{}", spec.min, spec.max,
                         spec.choices.empty() ? "" : ", or " + one_of(spec.choices));
    case OptionKind::flag: return "true or false";
    case OptionKind::choice: return one_of(spec.choices);
    case OptionKind::path:
      return spec.choices.empty() ? "a path" : "a path, " + one_of(spec.choices);
    case OptionKind::list: return "a list";
    case OptionKind::map: return "keys with values";
    default: return "text";
  }
}

}  // namespace ply
