#include "config/input_files.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/find_program.hpp"
#include "base/home_folder.hpp"

namespace ply {

namespace {

namespace fs = std::filesystem;
using Role = InputFile::Role;

bool searches_inside_plyboard(const PlayerSetup& player) {
  const OptionSpecs& specs = player.type->options;
  return std::ranges::find(specs, "searcher", &OptionSpec::name) != specs.end();
}

std::optional<fs::path> program_named(std::string_view command, const fs::path& folder) {
  try {
    return find_program(std::string(command), folder);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

class InputFileList {
 public:
  /// `shipped` is the role of the plugins that came with Plyboard.
  InputFileList(const GameSetup& game, const Registry& registry, Role shipped)
      : registry_(registry), shipped_(shipped) {
    add({"plyboard", "/proc/self/exe", Role::launcher});
    add_plugin("game", game.info().name, game.game);
    add_options("options", game.info().options, game.options, {}, -1);
  }

  /// Leaves out what is no regular file, and a key that it already has.
  void add(InputFile file) {
    file.stamp = stamp_of(file.path);
    if (!file.stamp.empty() && keys_.insert(file.key).second) files_.push_back(std::move(file));
  }

  void add_plugin(std::string_view kind, const std::string& name, const void* plugin) {
    if (!plugins_.insert(plugin).second) return;
    std::string key = fmt::format("{} plugin {}", kind, name);
    for (const fs::path& file : registry_.files_of(plugin)) {
      add({key, file, is_shipped(file) ? shipped_ : Role::input});
      key += ", tuned build";
    }
  }

  void add_player(const PlayerSetup& player, int index, const Game& game) {
    add_plugin("player", player.type->name, player.type);
    const bool runs_elsewhere = player.options.has("command") && player.options.has("folder");
    add_options(fmt::format("players[{}]", index + 1), player.type->options, player.options,
                runs_elsewhere ? fs::path(player.options.text("folder")) : player.folder, index);
    if (searches_inside_plyboard(player) && !player.options.has("searcher") &&
        !game.has_evaluation())
      add_searcher("mcts");
  }

  std::vector<InputFile> take() && { return std::move(files_); }

 private:
  void add_searcher(std::string_view name) {
    const auto found = registry_.searchers().find(lower_case(trim(name)));
    if (found != registry_.searchers().end()) add_plugin("searcher", found->first, found->second);
  }

  void add_options(const std::string& owner, const OptionSpecs& specs, const Options& options,
                   const fs::path& folder, int player) {
    for (const OptionSpec& spec : specs) {
      if (!options.has(spec.name)) continue;
      const std::string key = owner + "." + spec.name;
      const Options::Value& value = options.values().at(spec.name);
      if (spec.kind == OptionKind::path && std::ranges::count(spec.choices, value.text) == 0) {
        add_setting(key, spec.name, value.text, player);
      } else if (spec.kind == OptionKind::text && spec.name == "command") {
        if (const auto program = program_named(value.text, folder))
          add({key, *program, Role::input, player});
      } else if (spec.kind == OptionKind::text) {
        add_searcher(value.text);
        add_named_in(key, spec.name, value.text, folder, player);
      }
      for (std::size_t i = 0; i < value.items.size(); ++i) {
        const auto& [name, text] = value.items[i];
        if (spec.kind == OptionKind::list) {
          add_argument(fmt::format("{}[{}]", key, i + 1), text, folder);
        } else {
          add_named_in(key + "." + lower_case(name), lower_case(name), text, folder, player);
        }
      }
    }
  }

  void add_setting(const std::string& key, std::string_view name, const fs::path& path,
                   int player) {
    const bool only_read = name == "weights" || name == "book";
    add({key, path, only_read ? Role::input : Role::input_or_output, only_read ? player : -1});
  }

  // An engine runs in its config's folder, and a plugin in the current one.
  void add_named_in(const std::string& key, std::string_view name, std::string_view text,
                    const fs::path& folder, int player) {
    for (const fs::path& base : {folder, fs::path()})
      add_setting(key, name, base / expand_home(text), player);
  }

  // It may be a script, `--net=FILE`, a program that `nice` or a shell runs, or a folder of
  // plugins.
  void add_argument(const std::string& key, const std::string& text, const fs::path& folder) {
    std::vector<std::string_view> parts = words(text);
    if (parts.size() != 1) parts.emplace_back(text);
    for (std::string_view part : parts) {
      if (stamp_of(folder / part).empty()) part.remove_prefix(part.find('=') + 1);
      if (part.empty()) continue;
      const std::string own_key = part == text ? key : fmt::format("{} {}", key, part);
      const fs::path path = folder / expand_home(part);
      add({own_key, path, Role::input_or_output});
      if (const auto program = program_named(part, folder))
        add({own_key, *program, Role::input_or_output});
      std::error_code error;
      for (const fs::directory_entry& entry : fs::directory_iterator(path, error)) {
        if (entry.path().extension() == ".so")
          add({own_key + " " + entry.path().filename().string(), entry.path()});
      }
    }
  }

  const Registry& registry_;
  Role shipped_;
  std::set<std::string> keys_;
  std::set<const void*> plugins_;
  std::vector<InputFile> files_;
};

}  // namespace

// An upgrade changes how the `computer` player plays. To other players, Plyboard is only a referee.
std::vector<InputFile> input_files(const MatchSettings& settings, const Registry& registry) {
  const bool measures_plyboard = std::ranges::any_of(settings.players, searches_inside_plyboard);
  InputFileList list(settings.game, registry, measures_plyboard ? Role::input : Role::upgradable);
  for (int index = 0; index < std::ssize(settings.players); ++index)
    list.add_player(settings.players[index], index, *settings.game.game);
  return std::move(list).take();
}

// Both sides of a gate search with the same code, so an upgrade favours neither.
std::vector<InputFile> input_files(const TrainSettings& settings, const Registry& registry) {
  InputFileList list(settings.game, registry, Role::upgradable);
  list.add_plugin("player", "computer", &registry.player("computer"));
  if (settings.network && settings.network->records)
    list.add({"train.records", *settings.network->records});
  return std::move(list).take();
}

}  // namespace ply
