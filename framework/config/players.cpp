#include "config/players.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"

namespace ply {

namespace {

std::vector<std::string> split_at_commas(std::string_view text) {
  std::vector<std::string> parts(1);
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("\\,")) {
      parts.back() += text[++at];
    } else if (text[at] == ',') {
      parts.emplace_back();
    } else {
      parts.back() += text[at];
    }
  }
  return parts;
}

// `options.Hash=16` is one entry of the map `options`.
void add_assignment(Setting& player, std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) {
    throw InputError(player.place, fmt::format("{} must read key=value (a comma in a value is \\,)",
                                               quote(assignment)));
  }
  const std::string key(trim(assignment.substr(0, equals)));
  const std::string value(assignment.substr(equals + 1));
  const std::size_t dot = key.find('.');
  if (dot == std::string::npos)
    return player.children.push_back(Setting::scalar(key, value, player.place));
  const Setting* earlier = player.find(key.substr(0, dot));
  Setting map =
      earlier != nullptr ? *earlier : Setting{.key = key.substr(0, dot), .place = player.place};
  map.children.push_back(Setting::scalar(key.substr(dot + 1), value, player.place));
  player.set(std::move(map));
}

std::string default_name(const PlayerSetup& player) {
  const auto& values = player.options.values();
  const bool only_level =
      std::ranges::count_if(values, [](const auto& value) { return value.second.given; }) == 1 &&
      player.options.has("level");
  if (only_level && player.type->name == "computer") return "C" + player.options.text("level");
  if (player.options.has("command"))
    return std::filesystem::path(player.options.text("command")).filename();
  return harmless_spec(player).value_or(player.type->name);
}

PlayerSetup read_player_map(Setting map, const Registry& registry,
                            const std::optional<TimeControl>& clock) {
  const Setting* type = map.find("type");
  if (type == nullptr) {
    throw InputError(map.place,
                     "a player needs the key 'type', such as {name: deep, type: computer}");
  }
  // The type may be a shorthand that brings keys of its own, such as C3.
  const std::string place = type->place;
  const Setting implied = located(place, [&] { return parse_player_spec(type->as_text()); });
  for (Setting child : implied.children) {
    child.place = place;
    child.folder = map.folder;
    if (child.key != "type") map.children.push_back(std::move(child));
  }

  PlayerSetup player{.clock = clock, .place = map.place, .folder = map.folder};
  player.type = located(place, [&] { return &registry.player(implied.find("type")->text); });
  player.options =
      read_options(map, player.type->options, player.type->name, {"name", "type", "clock"});
  if (const Setting* own = map.find("clock")) player.clock = read_clock(*own);
  const Setting* name = map.find("name");
  player.name = trim(printable(name != nullptr ? name->as_text() : default_name(player)));
  if (player.name.empty() || player.name.size() > PlayerSetup::longest_name) {
    throw InputError(map.place, fmt::format("a player's name must have from 1 to {} characters",
                                            PlayerSetup::longest_name));
  }
  return player;
}

}  // namespace

Setting parse_player_spec(std::string_view spec) {
  const std::size_t colon = spec.find(':');
  const std::string type = lower_case(trim(spec.substr(0, colon)));
  Setting player{.place = "player " + quote(spec)};
  const bool is_level = type.starts_with('c') && parse_integer(type.substr(1));
  player.children.push_back(Setting::scalar("type",
                                            type == "u" ? "human"
                                            : is_level  ? "computer"
                                                        : type,
                                            player.place));
  if (is_level) player.children.push_back(Setting::scalar("level", type.substr(1), player.place));
  if (colon == std::string_view::npos) return player;
  for (const std::string& assignment : split_at_commas(spec.substr(colon + 1))) {
    if (!trim(assignment).empty()) add_assignment(player, assignment);
  }
  return player;
}

PlayerSetup read_player(const Setting& setting, const Registry& registry,
                        const std::optional<TimeControl>& clock) {
  if (setting.form != Setting::Form::scalar) return read_player_map(setting, registry, clock);
  const Setting type = Setting::scalar("type", setting.text, setting.place);
  return read_player_map({.children = {type}, .place = setting.place, .folder = setting.folder},
                         registry, clock);
}

std::optional<TimeControl> read_clock(const Setting& setting) {
  const std::string& text = setting.as_text();
  return located(setting.place, [&] { return TimeControl::parse(text); });
}

std::optional<std::string> harmless_spec(const PlayerSetup& player) {
  std::string spec = player.type->name;
  for (const OptionSpec& option : player.type->options) {
    if (!player.options.has(option.name) || !player.options.values().at(option.name).given)
      continue;
    const bool plain = option.kind == OptionKind::integer || option.kind == OptionKind::number ||
                       option.kind == OptionKind::flag || option.kind == OptionKind::choice ||
                       option.name == "searcher" ||
                       std::ranges::count(option.choices, player.options.text(option.name)) > 0;
    if (!plain) return std::nullopt;
    spec += fmt::format("{}{}={}", spec == player.type->name ? ':' : ',', option.name,
                        player.options.text(option.name));
  }
  return spec;
}

}  // namespace ply
