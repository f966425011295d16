// The `tune` section of a config.

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/phrases.hpp"
#include "config/config.hpp"
#include "config/parameter_check.hpp"
#include "config/specs.hpp"
#include "config/yaml_text.hpp"
#include "match/tuned_player.hpp"

namespace ply {

namespace {

std::optional<double> positive_number(const Options& options, const Setting& section,
                                      const std::string& key) {
  if (!options.has(key)) return std::nullopt;
  if (options.number(key) > 0) return options.number(key);
  throw InputError(section.find(key)->place, fmt::format("'{}' must be above 0", key));
}

OptionSpec rate_key() { return number("rate", 0, 10); }

WrittenParameter read_parameter(const Setting& entry, std::optional<double> usual_rate) {
  constexpr std::int64_t largest = 1'000'000'000'000;
  const Options options =
      read_options(entry,
                   {needed(number("start", -largest, largest), "the value to begin with"),
                    needed(number("min", -largest, largest), "the least value to try"),
                    needed(number("max", -largest, largest), "the greatest value to try"),
                    number("step", 0, largest),
                    rate_key(),
                    {.name = "whole", .kind = OptionKind::flag}},
                   "parameter");
  const std::optional<double> rate = positive_number(options, entry, "rate");
  const Parameter parameter{.name = entry.key,
                            .start = options.number("start"),
                            .min = options.number("min"),
                            .max = options.number("max"),
                            .step = positive_number(options, entry, "step"),
                            .rate = rate ? rate : usual_rate};
  const auto refuse = [&](const char* key, const std::string& cause) {
    throw InputError(entry.find(key)->place, fmt::format("{}: {}", quote(entry.key), cause));
  };
  const double range = parameter.max - parameter.min;
  if (range <= 0) refuse("min", "'min' must be less than 'max'");
  if (range < std::max(1e-9, std::abs(parameter.max) / largest))
    refuse("min", "'min' and 'max' are too close to tune between");
  if (parameter.start < parameter.min || parameter.start > parameter.max) {
    refuse("start", fmt::format("the start, {}, is outside the range from {} to {}",
                                parameter.start, parameter.min, parameter.max));
  }
  if (parameter.step > range) refuse("step", "'step' must not be more than the range");
  return {parameter, entry.place,
          options.has("whole") ? std::optional(options.flag("whole")) : std::nullopt};
}

std::vector<WrittenParameter> read_parameters(const Setting& section, std::optional<double> rate) {
  const Setting* map = section.find("parameters");
  if (map == nullptr || map->form != Setting::Form::map || map->children.empty()) {
    throw InputError(
        (map != nullptr ? *map : section).place,
        "'tune' needs 'parameters', such as {contempt: {start: 0, min: -50, max: 50}}");
  }
  if (map->children.size() > Tuning::most_parameters) {
    throw InputError(map->place, fmt::format("there are {} parameters; at most {} can be tuned",
                                             map->children.size(), Tuning::most_parameters));
  }
  std::vector<WrittenParameter> parameters;
  parameters.reserve(map->children.size());
  for (const Setting& entry : map->children) parameters.push_back(read_parameter(entry, rate));
  return parameters;
}

/// The list of players, with its one player twice.
Setting twin_players(const Setting& root) {
  const Setting* given = root.find("players");
  if (given == nullptr || given->form != Setting::Form::list || given->children.size() != 1) {
    throw InputError((given != nullptr ? *given : root).place,
                     "to tune, 'players' must be a list of one player, who plays itself");
  }
  Setting twins = *given;
  twins.children.push_back(expanded_player(given->children.front()).without({"name"}));
  return twins;
}

Setting match_section(const Setting& root, const Setting& tune, Logger& log) {
  const Setting* given = root.find("match");
  Setting match = given != nullptr && given->form != Setting::Form::empty
                      ? *given
                      : Setting{.key = "match", .place = tune.place};
  const auto refuse = [](const Setting& section, std::initializer_list<const char*> keys) {
    for (const char* key : keys) {
      if (const Setting* found = section.find(key))
        throw InputError(found->place, fmt::format("a tuning run has no use for '{}'", key));
    }
  };
  refuse(match,
         {"format", "seeds", "rounds", "tiebreaks", "reverse", "sprt", "anchor", "anchor_elo"});
  if (const Setting* openings = match.find("openings")) refuse(*openings, {"repeat", "swap"});
  if (const Setting* games = match.find("games"))
    log.warn(games->place + ": a tuning run plays the 'games' under 'tune', and not these");
  match.set(*tune.find("games"));
  return match;
}

/// Gives both players their names and the starting values.
void set_up_twins(MatchSettings& settings) {
  KeyValues start;
  for (const Parameter& parameter : settings.tuning->parameters) {
    start.emplace_back(parameter.setting, parameter.text(parameter.start));
    // The player, and not the config, may have decided these.
    const std::string key = "tune.parameters." + lower_case(parameter.name);
    settings.identity[key] = lower_case(parameter.setting);
    settings.identity[key + ".whole"] = parameter.whole ? "true" : "false";
  }
  const PlayerSetup player = settings.players.front();
  for (const int twin : {0, 1}) {
    settings.players[twin].options = with_values(player, start).options;
    settings.players[twin].name = player.name + (twin == 0 ? " A" : " B");
  }
}

}  // namespace

MatchSettings read_tune(const Setting& root, const Registry& registry, Logger& log) {
  root.expect_keys(config_keys(), "config");
  const Setting* section = root.find("tune");
  if (section == nullptr)
    throw InputError(root.place, "tuning needs the key 'tune', with 'games' and 'parameters'");
  const Options options =
      read_options(*section,
                   {needed(whole("games", 2, 1'000'000'000), "how many to play in all"), rate_key(),
                    whole("lag", 1, 10'000)},
                   "tune", {"parameters"});
  const std::vector<WrittenParameter> written =
      read_parameters(*section, positive_number(options, *section, "rate"));

  Setting as_match = root;
  as_match.set(twin_players(root));
  as_match.set(match_section(root, *section, log));
  MatchSettings settings = read_match(as_match, registry, log);
  settings.identity.erase("tune.games");
  settings.tuning = {checked_parameters(written, {settings, registry, log})};
  if (options.has("lag")) settings.tuning->lag = options.integer("lag");
  set_up_twins(settings);
  return settings;
}

}  // namespace ply
