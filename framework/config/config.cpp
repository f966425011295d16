#include "config/config.hpp"

#include <algorithm>
#include <charconv>
#include <random>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "config/yaml_text.hpp"

namespace ply {

std::optional<std::uint64_t> read_seed(const Setting& root) {
  const Setting* setting = root.find("seed");
  if (setting == nullptr) return std::nullopt;
  const std::string_view text = trim(setting->as_text());
  std::uint64_t seed = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
  if (error != std::errc{} || end != text.data() + text.size()) {
    throw InputError(setting->place, "'seed' must be a whole number from 0 up, not " + quote(text));
  }
  return seed;
}

GameSetup read_game(const Setting& root, const Registry& registry, Logger& log) {
  const Setting* name = root.find("game");
  if (name == nullptr) throw InputError(root.place, "the config needs the key 'game'");
  const std::string& wanted = name->as_text();
  const Game& game = *located(name->place, [&] { return &registry.game(wanted); });

  const Setting* given = root.find("options");
  Setting options = given != nullptr ? *given : Setting{.place = root.place};
  if (const Setting* variant = root.find("variant")) {
    const OptionSpecs& specs = game.info().options;
    if (std::ranges::find(specs, "variant", &OptionSpec::name) != specs.end()) {
      options.children.push_back(*variant);
    } else if (lower_case(variant->as_text()) != "standard") {
      throw InputError(variant->place, fmt::format("unknown variant {}: {} has none",
                                                   quote(variant->text), game.info().name));
    }
  }
  GameSetup setup = set_up(game, options);

  if (const Setting* position = root.find("position")) {
    const std::string& text = position->as_text();
    Warnings warnings;
    located(position->place, [&] { setup.set_position(text, warnings); });
    for (const std::string& warning : warnings) log.warn(position->place + ": " + warning);
  }
  return setup;
}

Config read_config(const Setting& root, const Registry& registry, Logger& log) {
  root.expect_keys(config_keys(), "config");
  Config config{.game = read_game(root, registry, log), .seed = read_seed(root)};
  const Setting* clock = root.find("clock");
  const std::optional<TimeControl> control = clock != nullptr ? read_clock(*clock) : std::nullopt;

  const Setting* players = root.find("players");
  if (players == nullptr) throw InputError(root.place, "the config needs the key 'players'");
  if (players->form != Setting::Form::list || players->children.size() < 2) {
    throw InputError(players->place, "'players' must be a list of at least two players");
  }
  const Setting* each = root.find("each");
  if (each != nullptr) check_shared_keys(*each, *players, registry);
  for (const Setting& player : players->children)
    config.players.push_back(read_player(player, registry, control, each));
  return config;
}

std::uint64_t fresh_seed() { return std::random_device()(); }

}  // namespace ply
