#include "config/overrides.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/phrases.hpp"
#include "config/players.hpp"
#include "config/yaml.hpp"

namespace ply {

namespace {

/// Splits `players[2].nodes` at its dots and brackets. Whatever follows a player's `options` is one
/// key, as an engine's option may have any name.
std::vector<std::string> steps_of(std::string_view path, const std::string& place) {
  constexpr std::size_t most_steps = 16;
  std::vector<std::string> steps;
  while (steps.size() < most_steps) {
    const bool names_option = steps.size() > 1 && lower_case(steps.back()) == "options";
    const std::size_t end = names_option ? path.npos : path.find_first_of(".[");
    std::string_view step = trim(path.substr(0, end));
    if (step.ends_with(']') && !names_option) step.remove_suffix(1);
    if (step.empty()) throw InputError(place, "the key must be a path such as match.games");
    steps.emplace_back(step);
    if (end == path.npos) return steps;
    path.remove_prefix(end + 1);
  }
  throw InputError(place, "the key is too deeply nested");
}

/// The item of a list that `step` names, by its number from 1 or by its `name`.
std::vector<Setting>::iterator item_named(Setting& list, const std::string& step,
                                          const std::string& place) {
  std::vector<std::string> names;
  for (auto item = list.children.begin(); item != list.children.end(); ++item) {
    const Setting whole = lower_case(list.key) == "players" ? expanded_player(*item) : *item;
    const Setting* name = whole.find("name");
    if (name == nullptr) continue;
    if (name->text == step && !parse_integer(step)) return item;
    names.push_back(name->text);
  }
  const std::optional<std::int64_t> number = parse_integer(step);
  if (number >= 1 && number <= std::ssize(list.children))
    return list.children.begin() + (*number - 1);
  if (!number && !names.empty()) throw InputError(place, unknown_name("player", step, names));
  throw InputError(place, fmt::format("{} has {}, numbered from 1, so none is {}", quote(list.key),
                                      counted(std::ssize(list.children), "item"), quote(step)));
}

/// The child of a map with that key, which is made if it is missing.
std::vector<Setting>::iterator entry_named(Setting& map, const std::string& key,
                                           const std::string& place) {
  if (map.form == Setting::Form::scalar) {
    throw InputError(
        place, fmt::format("{} is a single value, and has no key {}", quote(map.key), quote(key)));
  }
  map.form = Setting::Form::map;
  if (map.find(key) == nullptr) {
    const bool is_list = lower_case(key) == "players";
    map.children.push_back(
        {.key = key, .form = is_list ? Setting::Form::list : Setting::Form::map, .place = place});
  }
  return map.children.begin() + (map.find(key) - map.children.data());
}

Setting value_of(std::string_view text, const std::string& place) {
  if (trim(text).find_first_of("{[\"'") == 0) return read_yaml_value(std::string(text), place);
  return Setting::scalar("", std::string(text), place);
}

void assign(Setting& parent, std::span<const std::string> steps, std::string_view text,
            const std::string& place) {
  // An engine's option may be a button, which has no value.
  const bool removes = text.empty() && (steps.size() > 1 || lower_case(parent.key) != "options");
  const auto child = parent.form == Setting::Form::list ? item_named(parent, steps.front(), place)
                                                        : entry_named(parent, steps.front(), place);
  if (steps.size() > 1) {
    if (lower_case(parent.key) == "players" && child->form == Setting::Form::scalar)
      *child = expanded_player(*child);
    assign(*child, steps.subspan(1), text, place);
  } else if (removes) {
    parent.children.erase(child);
  } else {
    Setting value = value_of(text, place);
    value.key = child->key;
    *child = std::move(value);
  }
}

}  // namespace

void append_player(Setting& root, std::string_view spec) {
  const std::string place = "--player " + quote(spec);
  Setting& players = *entry_named(root, "players", place);
  if (players.form == Setting::Form::empty) players.form = Setting::Form::list;
  if (players.form != Setting::Form::list)
    throw InputError(players.place, "'players' must be a list");
  players.children.push_back(Setting::scalar("", std::string(spec), place));
}

void apply_override(Setting& root, std::string_view assignment) {
  const std::string place = "--set " + quote(assignment);
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos)
    throw InputError(place, "it must read KEY=VALUE, such as match.games=100");
  assign(root, steps_of(assignment.substr(0, equals), place), assignment.substr(equals + 1), place);
}

}  // namespace ply
