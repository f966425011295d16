#include "engine/xboard_features.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <plyboard/base/text.hpp>

#include "engine/core.hpp"

namespace ply::engine {

namespace {

bool has_own_command(const std::string& option, const GameInfo& game) {
  return option == "Hash" || option == "Threads" || option == "Ponder" || option == "variant" ||
         option == game.engines.tablebase_option || option.starts_with("UCI_");
}

std::string control_of(const protocol::EngineOption& option) {
  if (option.type == "button") return "-button";
  if (option.type == "check") return option.fallback == "true" ? "-check 1" : "-check 0";
  if (option.type == "spin")
    return fmt::format("-spin {} {} {}", option.fallback, *option.min, *option.max);
  if (option.type != "combo")
    return (option.name.ends_with(" File") ? "-file " : "-string ") + option.fallback;
  std::vector<std::string> choices = option.choices;
  std::ranges::replace(choices, option.fallback, "*" + option.fallback);
  return fmt::format("-combo {}", fmt::join(choices, " /// "));
}

// The protocol has no way to put a quotation mark in a value.
std::string text_feature(std::string_view name, std::string value) {
  std::ranges::replace(value, '"', '\'');
  return fmt::format("feature {}=\"{}\"", name, printable(value));
}

}  // namespace

std::vector<std::string> xboard_features(const Settings& settings,
                                         const protocol::Dialect& dialect) {
  const GameInfo& game = settings.game().info();
  std::vector<std::string> variants;
  for (const auto& [name, value] : dialect.variants())
    variants.push_back(name.empty() ? std::string(xboard_usual_variant) : name);
  std::vector<std::string> lines{
      "feature done=0", text_feature("myname", fmt::format("{} {}", engine_name, PLYBOARD_VERSION)),
      text_feature("variants", fmt::format("{}", fmt::join(variants, ","))),
      "feature ping=1 setboard=1 playother=1 usermove=1 analyze=1 exclude=1 colors=0 sigint=0",
      "feature debug=1 nps=1 memory=1 smp=1"};
  if (const std::string format = xboard_table_format(game); !format.empty())
    lines.push_back(text_feature("egt", format));
  for (const protocol::EngineOption& option : settings.offered()) {
    if (!has_own_command(option.name, game))
      lines.push_back(text_feature("option", option.name + ' ' + control_of(option)));
  }
  lines.emplace_back("feature done=1");
  return lines;
}

std::string xboard_table_format(const GameInfo& game) {
  const std::string option = lower_case(game.engines.tablebase_option);
  return std::string(trim(option.substr(0, option.rfind("path"))));
}

}  // namespace ply::engine
