#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/json.hpp"
#include "terminal/text_table.hpp"

namespace ply::cli {

namespace {

const GameInfo& description(const Game* game) { return game->info(); }
template <class Type>
const Type& description(const Type* type) {
  return *type;
}

template <class T>
Json as_json(const Registry::ByName<T>& items) {
  Json list = Json::array();
  for (const auto& [name, item] : items) {
    Json options = Json::array();
    for (const OptionSpec& spec : description(item).options) {
      options.push_back({{"name", spec.name},
                         {"help", spec.help},
                         {"values", describe_values(spec)},
                         {"default", or_null(spec.fallback)},
                         {"required", spec.required}});
    }
    list.push_back({{"name", name}, {"help", description(item).help}, {"options", options}});
  }
  return list;
}

std::string values_of(const OptionSpec& spec) {
  constexpr std::int64_t worth_saying = 10'000;
  const bool numeric = spec.kind == OptionKind::integer || spec.kind == OptionKind::number;
  std::string text;
  if (numeric && spec.max <= worth_saying) text = fmt::format("{} to {}", spec.min, spec.max);
  if (spec.kind == OptionKind::choice) text = describe_values(spec);
  if (spec.fallback) text += (text.empty() ? "default " : "; default ") + *spec.fallback;
  if (spec.required) text += text.empty() ? "required" : "; required";
  return text.empty() ? "" : " (" + text + ")";
}

template <class T>
std::string as_text(std::string_view heading, const Registry::ByName<T>& items, bool all) {
  terminal::Rows rows;
  for (const auto& [name, item] : items) {
    rows.push_back({name, description(item).help});
    int left_out = 0;
    for (const OptionSpec& spec : description(item).options) {
      if (spec.advanced && !all) {
        ++left_out;
      } else {
        rows.push_back({"  " + spec.name + "=", "  " + spec.help + values_of(spec)});
      }
    }
    if (left_out > 0) rows.push_back({"", fmt::format("  and {} for tuning: see --all", left_out)});
  }
  return fmt::format("{}\n{}", heading, terminal::align_columns(rows, "l", "  "));
}

ExitStatus run_list(const Invocation& call) {
  const Registry& registry = call.registry;
  if (call.json()) {
    print_json(call.out, {{"games", as_json(registry.games())},
                          {"players", as_json(registry.players())},
                          {"searchers", as_json(registry.searchers())}});
  } else {
    const bool all = call.options.flag("all");
    call.out.print(as_text("Games", registry.games(), all) +
                   as_text("\nPlayers", registry.players(), all) +
                   as_text("\nSearchers", registry.searchers(), all));
  }
  return done;
}

}  // namespace

Command list_command() {
  return {.name = "list",
          .help = "List the games, players and searchers, with their options",
          .flags = {{{.name = "all",
                      .kind = OptionKind::flag,
                      .help = "Also list the options for tuning",
                      .fallback = "false"}}},
          .run = run_list};
}

}  // namespace ply::cli
