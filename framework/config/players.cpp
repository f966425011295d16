#include "config/players.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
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

// Keys that all players share do not tell them apart.
std::string default_name(PlayerSetup player, const Setting& own) {
  Options::Values values = player.options.values();
  for (auto& [key, value] : values) value.given = own.find(key) != nullptr;
  player.options = Options(values);
  const bool only_level =
      std::ranges::count_if(values, [](const auto& value) { return value.second.given; }) == 1 &&
      own.find("level") != nullptr;
  if (only_level && player.type->name == "computer") return "C" + player.options.text("level");
  if (player.options.has("command"))
    return std::filesystem::path(player.options.text("command")).filename();
  return harmless_spec(player).value_or(player.type->name);
}

/// The player's own keys, with the type from `each` if it has none.
Setting own_keys(Setting player, const Setting* each) {
  const Setting* shared_type = each != nullptr ? each->find("type") : nullptr;
  if (player.form == Setting::Form::map && player.find("type") == nullptr && shared_type != nullptr)
    player.children.push_back(*shared_type);
  return expanded_player(player);
}

const PlayerType& type_of(const Setting& own, const Registry& registry) {
  const Setting* type = own.find("type");
  if (type == nullptr) {
    throw InputError(own.place,
                     "a player needs the key 'type', such as {name: deep, type: computer}");
  }
  return *located(type->place, [&] { return &registry.player(type->text); });
}

std::vector<std::string> sharable_keys(const PlayerType& type) {
  std::vector<std::string> keys{"type", "clock"};
  for (const OptionSpec& spec : player_options(type)) keys.push_back(spec.name);
  return keys;
}

/// Shared entries of a map come first, as an engine is sent its options in order.
Setting with_inherited(Setting own, const Setting& inherited) {
  for (const Setting& shared : inherited.children) {
    Setting merged = shared;
    if (const Setting* given = own.find(shared.key)) {
      if (given->form != Setting::Form::map) continue;
      merged.children.insert(merged.children.end(), given->children.begin(), given->children.end());
    }
    own.set(std::move(merged));
  }
  return own;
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

Setting expanded_player(const Setting& player) {
  Setting map = player;
  if (player.form == Setting::Form::scalar) {
    map = {.children = {Setting::scalar("type", player.text, player.place)},
           .place = player.place,
           .folder = player.folder};
  }
  const Setting* type = map.find("type");
  if (type == nullptr) return map;
  const std::string place = type->place;
  const Setting implied = located(place, [&] { return parse_player_spec(type->as_text()); });
  for (Setting child : implied.children) {
    child.place = place;
    child.folder = map.folder;
    if (child.key == "type") {
      map.set(std::move(child));
    } else {
      map.children.push_back(std::move(child));
    }
  }
  return map;
}

Setting inherited_keys(const Setting& player, const Setting* each, const Registry& registry) {
  Setting inherited;
  if (each == nullptr) return inherited;
  const Setting own = own_keys(player, each);
  const std::vector<std::string> keys = sharable_keys(type_of(own, registry));
  const Setting written = expanded_player(player);
  for (Setting shared : each->children) {
    if (std::ranges::count(keys, lower_case(shared.key), lower_case) == 0) continue;
    const Setting* given = (lower_case(shared.key) == "type" ? written : own).find(shared.key);
    if (given != nullptr) {
      if (given->form != Setting::Form::map || shared.form != Setting::Form::map) continue;
      std::erase_if(shared.children,
                    [given](const Setting& entry) { return given->find(entry.key) != nullptr; });
    }
    inherited.children.push_back(std::move(shared));
  }
  return inherited;
}

void check_shared_keys(const Setting& each, const Setting& players, const Registry& registry) {
  std::set<std::string> keys;
  for (const Setting& player : players.children) {
    for (std::string& key : sharable_keys(type_of(own_keys(player, &each), registry)))
      keys.insert(std::move(key));
  }
  each.expect_keys({keys.begin(), keys.end()}, "each");
}

PlayerSetup read_player(const Setting& setting, const Registry& registry,
                        const std::optional<TimeControl>& clock, const Setting* each) {
  const Setting own = own_keys(setting, each);
  const Setting map = with_inherited(own, inherited_keys(setting, each, registry));
  PlayerSetup player{
      .type = &type_of(own, registry), .clock = clock, .place = map.place, .folder = map.folder};
  player.options =
      read_options(map, player_options(*player.type), player.type->name, {"name", "type", "clock"});
  if (const Setting* given = map.find("clock")) player.clock = read_clock(*given);
  const Setting* name = map.find("name");
  player.name = trim(printable(name != nullptr ? name->as_text() : default_name(player, own)));
  if (player.name.empty() || player.name.size() > PlayerSetup::longest_name) {
    throw InputError(map.place, fmt::format("a player's name must have from 1 to {} characters",
                                            PlayerSetup::longest_name));
  }
  return player;
}

std::optional<TimeControl> read_clock(const Setting& setting) {
  const std::string& text = setting.as_text();
  return located(setting.place, [&] { return TimeControl::parse(text); });
}

}  // namespace ply
