#include "cli/config_arguments.hpp"

#include "config/overrides.hpp"
#include "config/yaml.hpp"
#include "config/yaml_text.hpp"

namespace ply::cli {

OptionSpec config_operand() {
  return {.name = "config",
          .kind = OptionKind::path,
          .help = "A YAML file; see configs/ for examples. Without it, the flags make the config"};
}

Flag set_flag(const std::string& examples) {
  return {{.name = "set",
           .kind = OptionKind::list,
           .help = "Set a key by its path, such as " + examples + "; may be repeated"},
          "KEY=VALUE"};
}

std::vector<Flag> with_config_flags(const std::vector<Flag>& own) {
  std::vector<Flag> flags{
      set_flag("match.games=100, each.nodes=5000 or players.2.options.Hash=64"),
      {{.name = "player",
        .kind = OptionKind::list,
        .help = "Add a player, such as C3 or engine:command=stockfish,depth=8; may be repeated"},
       "SPEC"}};
  flags.insert(flags.end(), own.begin(), own.end());
  return flags;
}

Setting keys_from(const Invocation& call) {
  Setting root = call.options.has("config") ? read_yaml(call.options.text("config"))
                                            : Setting{.place = "--set"};
  if (root.form != Setting::Form::map) root.expect_keys({}, "config");
  for (const std::string& spec : call.options.list("player")) append_player(root, spec);
  for (const std::string& assignment : call.options.list("set")) apply_override(root, assignment);
  return root;
}

Setting config_from(const Invocation& call) {
  Setting root = keys_from(call);
  if (call.options.has("config")) return root;
  if (root.find("players") == nullptr)
    throw InputError("name a CONFIG file, or give the players with --player; see --help");
  // A misspelt key says more than the absence of the right one.
  root.expect_keys(config_keys(), "config");
  if (root.find("game") == nullptr)
    throw InputError("name the game, as in --set game=" PLYBOARD_DEFAULT_GAME);
  return root;
}

}  // namespace ply::cli
