#include "engine/settings.hpp"

#include <algorithm>

#include <plyboard/base/text.hpp>

#include "search/alpha_beta_searcher.hpp"
#include "search/constants.hpp"
#include "search/levels.hpp"

namespace ply::engine {

Settings::Settings(const Startup& startup)
    : game_(startup.game), first_searcher_options_(startup.searcher_options) {
  offer_for_searcher({"Hash", "spin", "16", 1, 1 << 20}, "hash");
  offer({"Clear Hash", "button"});
  offer_for_searcher({"Threads", "spin", "1", 1, 256}, "threads");
  offer({"MultiPV", "spin", "1", 1, 256});
  offer({"Ponder", "check", "false"});
  offer({"Move Overhead", "spin", "10", 0, 5000});
  offer({"Skill Level", "spin", std::to_string(full_strength), 0, full_strength});
  if (const std::vector<int>& ratings = game_.info().engines.level_ratings; !ratings.empty()) {
    offer({"UCI_LimitStrength", "check", "false"});
    // Hosts refuse a stored value that is out of range, so stronger levels must not raise this.
    const int lowest = std::min(ratings.front(), 800);
    offer({"UCI_Elo", "spin", std::to_string(lowest), lowest, ratings.back()});
  }
  offer({"Contempt", "spin", "0", -1000, 1000});
  offer({"Variety", "spin", "0", 0, 1000});
  offer_for_searcher({"Weights File", "string"}, "weights");
  if (const std::string& name = game_.info().engines.tablebase_option; !name.empty())
    offer_for_searcher({name, "string"}, "tablebases");
  offer({"OwnBook", "check", "false"});
  offer({"Book File", "string"});
  offer({"UCI_ShowWDL", "check", "false"});
  offer_game_options();
  offered_count_ = accepted_.size();
  offer_constants(startup);
  if (startup.lists_constants) offered_count_ = accepted_.size();
  for (const auto& [name, value] : game_.options.values()) {
    if (value.given) game_options_.set(Setting::scalar(name, value.text));
  }
}

double Settings::level() const {
  const std::vector<int>& ratings = game_.info().engines.level_ratings;
  if (ratings.size() < 2 || text("UCI_LimitStrength") != "true") return number("Skill Level");
  const int wanted = std::max(number("UCI_Elo"), ratings.front());
  const auto above = std::lower_bound(ratings.begin() + 1, ratings.end() - 1, wanted);
  return static_cast<double>(above - ratings.begin()) -
         static_cast<double>(*above - wanted) / std::max(*above - above[-1], 1);
}

bool Settings::is_changed(const std::string& name) const {
  const auto option = std::ranges::find(accepted_, name, &protocol::EngineOption::name);
  return option != accepted_.end() && text(name) != option->fallback && text(name) != "<empty>";
}

void Settings::offer(protocol::EngineOption option) {
  values_[option.name] = option.fallback;
  accepted_.push_back(std::move(option));
}

void Settings::offer_for_searcher(protocol::EngineOption option, const std::string& key) {
  for (const auto& [given, value] : first_searcher_options_) {
    if (given == key) option.fallback = value;
  }
  searcher_keys_.emplace_back(option.name, key);
  offer(std::move(option));
}

void Settings::offer_constants(const Startup& startup) {
  if (!startup.searcher.empty() && startup.searcher != alpha_beta_type().name) return;
  const SearchParams params = search_params_of(*game_.game);
  for (const SearchConstant& constant : search_constants()) {
    const std::string name(constant.name);
    offer_for_searcher(
        {name, "spin", std::to_string(constant.value_in(params)), constant.min, constant.max},
        name);
  }
}

bool Settings::concerns_searcher(const std::string& name) const {
  return name == "Clear Hash" ||
         std::ranges::count(searcher_keys_, name, &KeyValues::value_type::first) > 0;
}

// Defaults are left out, as not every searcher has these options.
KeyValues Settings::searcher_options() const {
  KeyValues options = first_searcher_options_;
  for (const auto& name_and_key : searcher_keys_) {
    const std::string& value = text(name_and_key.first);
    const bool is_empty = value.empty() || value == "<empty>";
    if (!is_empty && !is_changed(name_and_key.first)) continue;
    std::erase_if(options, [&](const auto& old) { return old.first == name_and_key.second; });
    if (!is_empty) options.emplace_back(name_and_key.second, value);
  }
  return options;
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

// The error for an unknown name lists only the options that the host knows of.
const protocol::EngineOption& Settings::find(std::string_view name) const {
  for (const protocol::EngineOption& option : accepted().subspan(offered_count_)) {
    if (option.name == lower_case(name)) return option;
  }
  return protocol::find_option(offered(), name);
}

std::string Settings::set(std::string_view name, std::string_view value) {
  const protocol::EngineOption& option = find(name);
  std::string checked = option.check(value);
  const KeyValues& switches = game_.info().engines.variant_switches;
  const OptionSpecs& specs = game_.info().options;
  if (const auto variant = std::ranges::find(switches, option.name, &KeyValues::value_type::second);
      variant != switches.end()) {
    if (checked == "true" || game_.options.text("variant") == variant->first)
      set_variant(checked == "true" ? variant->first : "");
  } else if (std::ranges::find(specs, option.name, &OptionSpec::name) != specs.end()) {
    set_game_option(option.name, checked);
  }
  values_[option.name] = std::move(checked);
  return option.name;
}

void Settings::set_variant(const std::string& variant) {
  const auto spec = std::ranges::find(game_.info().options, "variant", &OptionSpec::name);
  set_game_option("variant", variant.empty() ? *spec->fallback : variant);
}

void Settings::set_game_option(const std::string& name, const std::string& value) {
  if (game_.options.text(name) == value) return;
  Setting changed = game_options_;
  changed.set(Setting::scalar(name, value));
  game_ = set_up(*game_.game, changed);
  game_options_ = std::move(changed);
}

}  // namespace ply::engine
