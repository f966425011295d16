#include "engine/settings.hpp"

#include <algorithm>

#include "search/levels.hpp"

namespace ply::engine {

Settings::Settings(const GameSetup& game) : game_(game) {
  offer({"Hash", "spin", "16", 1, 1 << 20});
  offer({"Clear Hash", "button"});
  offer({"Threads", "spin", "1", 1, 256});
  offer({"MultiPV", "spin", "1", 1, 256});
  offer({"Ponder", "check", "false"});
  offer({"Move Overhead", "spin", "10", 0, 5000});
  offer({"Skill Level", "spin", std::to_string(full_strength), 0, full_strength});
  offer({"Contempt", "spin", "0", -1000, 1000});
  offer({"Variety", "spin", "0", 0, 1000});
  offer({"Weights File", "string"});
  if (const std::string& name = game.info().engines.tablebase_option; !name.empty())
    offer({name, "string"});
  offer({"OwnBook", "check", "false"});
  offer({"Book File", "string"});
  offer_game_options();
  for (const auto& [name, value] : game.options.values()) {
    if (value.given) game_options_.set(Setting::scalar(name, value.text));
  }
}

bool Settings::is_changed(const std::string& name) const {
  const auto option = std::ranges::find(offered_, name, &protocol::EngineOption::name);
  return option != offered_.end() && text(name) != option->fallback && text(name) != "<empty>";
}

void Settings::offer(protocol::EngineOption option) {
  values_[option.name] = option.fallback;
  offered_.push_back(std::move(option));
}

void Settings::offer_game_options() {
  const KeyValues& switches = game_.info().engines.variant_switches;
  for (const auto& [variant, name] : switches)
    offer({name, "check", game_.options.text("variant") == variant ? "true" : "false"});
  for (const OptionSpec& spec : game_.info().options) {
    // An option with no value has no default to show, and a host would send whatever stood in for
    // one.
    if (!game_.options.has(spec.name) || !changes_rules(spec.name) ||
        (spec.name == "variant" && !switches.empty()))
      continue;
    protocol::EngineOption option{spec.name, "string", game_.options.text(spec.name)};
    if (spec.kind == OptionKind::flag) option.type = "check";
    if (spec.kind == OptionKind::choice) option.type = "combo", option.choices = spec.choices;
    if (spec.kind == OptionKind::integer)
      option.type = "spin", option.min = spec.min, option.max = spec.max;
    offer(std::move(option));
  }
}

std::string Settings::set(std::string_view name, std::string_view value) {
  const protocol::EngineOption& option = protocol::find_option(offered_, name);
  std::string checked = option.check(value);
  const KeyValues& switches = game_.info().engines.variant_switches;
  const OptionSpecs& specs = game_.info().options;
  if (const auto variant = std::ranges::find(switches, option.name, &KeyValues::value_type::second);
      variant != switches.end()) {
    const std::string usual = *std::ranges::find(specs, "variant", &OptionSpec::name)->fallback;
    if (checked == "true" || game_.options.text("variant") == variant->first)
      set_game_option("variant", checked == "true" ? variant->first : usual);
  } else if (std::ranges::find(specs, option.name, &OptionSpec::name) != specs.end()) {
    set_game_option(option.name, checked);
  }
  values_[option.name] = std::move(checked);
  return option.name;
}

void Settings::set_game_option(const std::string& name, const std::string& value) {
  if (game_.options.text(name) == value) return;
  Setting changed = game_options_;
  changed.set(Setting::scalar(name, value));
  game_ = set_up(*game_.game, changed);
  game_options_ = std::move(changed);
}

}  // namespace ply::engine
