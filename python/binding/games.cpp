#include "binding/games.hpp"

#include <fmt/format.h>

#include "base/unicode.hpp"
#include "binding/calls.hpp"
#include "binding/states.hpp"
#include "binding/values.hpp"
#include "config/config.hpp"
#include "plugin/source_cache.hpp"
#include "plugin/trial.hpp"
#include "web/drawing.hpp"

namespace ply::python {

namespace {

/// What has been loaded so far. Guarded by the GIL.
struct Catalogue {
  PluginPaths paths = plugin_paths({}, python_log());
  std::optional<std::vector<std::filesystem::path>> libraries{};
  std::vector<Plugin> scripted{};  // the latest first
  std::shared_ptr<const Registry> registry{};
};

Catalogue& catalogue() {
  static Catalogue* all = nullptr;  // not destroyed, as other threads may outlive main()
  if (all == nullptr) all = new Catalogue;
  return *all;
}

std::vector<std::filesystem::path> usable_files(const PluginPaths& paths) {
  std::vector<std::filesystem::path> files;
  run_long([&](const std::stop_token& /*stop*/) {
    for (const TriedLibrary& library : usable_libraries(paths, python_log()))
      files.push_back(library.file);
  });
  return files;
}

void load_compiled(const std::filesystem::path& path) {
  const PluginPaths named = plugin_paths({path}, python_log());
  PluginPaths paths = catalogue().paths;
  std::error_code error;
  std::filesystem::path library = path;
  if (!named.sources.empty()) {
    SourceBuild build;
    run_long([&](const std::stop_token& stop) {
      build = build_source(path, python_log(), [] {}, stop);
    });
    if (build.library.empty()) {
      PyErr_SetObject(py::module_::import("plyboard").attr("InputError").ptr(),
                      py::bytes(path.string() + " cannot be built:\n" + build.errors)
                          .attr("decode")("utf-8", "replace")
                          .ptr());
      throw py::error_already_set();
    }
    library = build.library;
  }
  std::vector<std::filesystem::path>& list =
      std::filesystem::is_directory(path, error) ? paths.folders : paths.libraries;
  std::erase(list, library);
  // A later version of a source takes the place of the earlier one.
  if (!named.sources.empty())
    std::erase_if(list,
                  [&](const auto& other) { return other.parent_path() == library.parent_path(); });
  list.push_back(library);
  catalogue().libraries = usable_files(paths);
  catalogue().paths = std::move(paths);
  catalogue().registry.reset();
}

void add_scripted(const PluginObject& added) {
  catalogue().scripted.insert(catalogue().scripted.begin(), added.plugin);
  catalogue().registry.reset();
}

py::dict plugin_names() {
  const auto names = [](const auto& by_name) {
    py::list list;
    for (const auto& [name, plugin] : by_name) list.append(name);
    return list;
  };
  const std::shared_ptr<const Registry> all = registry();
  return py::dict(py::arg("games") = names(all->games()),
                  py::arg("players") = names(all->players()),
                  py::arg("searchers") = names(all->searchers()));
}

GameObject choose_game(const std::string& name, const py::dict& options) {
  const GameSetup setup = set_up(registry()->game(name), setting_from(options));
  return {&ChosenGame::of(*setup.game, setup.options)};
}

StateObject parse_position(const GameObject& game, const std::string& text) {
  GameSetup setup = game.setup();
  Warnings warnings;
  setup.set_position(text, warnings);
  for (const std::string& warning : warnings) python_log().warn(warning);
  return {Place::at_end_of(setup.start())};
}

py::dict options_of(const GameObject& game) {
  return options_dict(game.setup().options, game.setup().info().options);
}

void bind_game_class(py::module_& module) {
  NativeClass<GameObject>(module, "A game with its options chosen. `plyboard.game()` gives one.")
      .property("name", [](const GameObject& game) { return game.setup().info().name; })
      .property("options", options_of, "The value of each of the game's options.")
      .property(
          "sides",
          [](const GameObject& game) {
            const PerSide<SideInfo>& sides = game.setup().info().sides;
            return std::pair(sides.first.name, sides.second.name);
          },
          "The names of sides 0 and 1. Side 0 opens a standard game.")
      .property(
          "has_chance", [](const GameObject& game) { return game.setup().game->has_chance(); },
          "Whether dice are rolled.")
      .property(
          "feature_count",
          [](const GameObject& game) { return game.chosen->inputs().features.size; },
          "The length of `State.features()`.")
      .property(
          "step_count", [](const GameObject& game) { return game.chosen->numbering().size(); },
          "The length of `State.legal_mask()`.")
      .method(
          "start",
          [](const GameObject& game, std::optional<std::uint64_t> seed) {
            return StateObject{
                Place::at_end_of(seed ? game.setup().start(*seed) : game.setup().start())};
          },
          py::arg("seed") = py::none(),
          "A new game. Where the options ask for a shuffled start, `seed` picks it.")
      .method("parse", parse_position, py::arg("text"),
              "A game that starts at a position in the game's own text, such as FEN.")
      .method(
          "describe",
          [](const GameObject& game) { return from_json(web::game_json(*game.setup().game)); },
          "The game's title, rules, sides, options and art.")
      .method(
          "__eq__",
          [](const GameObject& game, const GameObject& other) {
            return game.chosen == other.chosen;
          },
          py::is_operator())
      .method("__hash__", [](const GameObject& game) { return std::hash<void*>{}(game.chosen); })
      .method("__reduce__",
              [](const GameObject& game) {
                return py::make_tuple(py::module_::import("plyboard._games").attr("unpickle_game"),
                                      py::make_tuple(game.setup().info().name, options_of(game)));
              })
      .method("__repr__", [](const GameObject& game) {
        return fmt::format("<Game {} {}>", game.setup().info().name,
                           py::repr(options_of(game)).cast<std::string>());
      });
}

}  // namespace

ChosenGame& ChosenGame::of(const Game& game, const Options& options) {
  static auto* const known = new std::map<std::pair<const Game*, KeyValues>, ChosenGame>;
  KeyValues values;
  for (const auto& [name, value] : options.values()) {
    values.emplace_back(name, value.text);
    values.insert(values.end(), value.items.begin(), value.items.end());
  }
  auto key = std::pair(&game, std::move(values));
  const auto found = known->find(key);
  return found != known->end()
             ? found->second
             : known->emplace(std::move(key), ChosenGame({&game, options})).first->second;
}

// Another thread may get there first while this one has let go of the GIL.
const Inputs& ChosenGame::inputs() {
  std::optional<Inputs> found;
  if (!inputs_) run_long([&](const std::stop_token& /*stop*/) { found = Inputs::of(setup_); });
  if (!inputs_) inputs_ = std::move(found);
  return *inputs_;
}

const StepNumbering& ChosenGame::numbering() {
  std::optional<StepNumbering> found;
  if (!numbering_) run_long([&](const std::stop_token& /*stop*/) { found.emplace(setup_); });
  if (!numbering_) numbering_ = std::move(found);
  return *numbering_;
}

std::shared_ptr<const Registry> registry() {
  Catalogue& all = catalogue();
  if (!all.libraries) all.libraries = usable_files(PluginPaths(all.paths));
  if (!all.registry)
    all.registry = std::make_shared<Registry>(std::vector(*all.libraries), python_log(),
                                              std::vector(all.scripted));
  return all.registry;
}

void bind_games(py::module_& module) {
  bind_game_class(module);
  NativeClass<PluginObject>(module, "A game or a player that a class defines.");
  module.def("load_compiled", load_compiled, py::arg("path"));
  module.def("add_scripted", add_scripted, py::arg("plugin"));
  module.def("plugin_names", plugin_names);
  module.def("choose_game", choose_game, py::arg("name"), py::arg("options"));
}

}  // namespace ply::python
