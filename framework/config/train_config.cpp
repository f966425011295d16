// The `train` section of a config.

#include <algorithm>
#include <cmath>
#include <thread>

#include <fmt/core.h>
#include <plyboard/abilities/images.hpp>

#include "config/config.hpp"
#include "config/self_play.hpp"
#include "config/specs.hpp"
#include "config/yaml_text.hpp"
#include "network/model.hpp"
#include "search/searcher_options.hpp"

namespace ply {

namespace {

/// Features that an author has chosen say more than the bare cells of a view or of the board kit,
/// so a narrower network will do, and deeper games pay.
bool has_chosen_features(const GameSetup& game) {
  const std::optional<FeatureSet> set = game.start()->feature_set();
  return set && (set->name != "board" || game.game->ability<ability::Images>() == nullptr);
}

OptionSpecs network_specs(const GameSetup& game, const detail::Network* start) {
  const bool own_features = has_chosen_features(game);
  const std::size_t width = start != nullptr ? start->layout().width : own_features ? 64 : 128;
  return {whole("width", Layout::width_step, Layout::widest, std::to_string(width)),
          number("lambda", 0, 1, "0.7"),
          number("margin_share", 0, 1, "0"),
          number("match_share", 0, 1),
          whole("movetime", 1, 60'000, "3"),
          number("passes", 0, 10'000, "8"),
          whole("positions", 1, 1'000'000'000, "4000000"),
          {.name = "records", .kind = OptionKind::path}};
}

/// Some defaults depend on the game and the model, and some on the values of other keys.
class TrainKeys {
 public:
  TrainKeys(const Setting& section, const GameSetup& game) : section_(section), game_(game) {
    const bool usually_terms = !game.game->terms().empty() && !game.game->default_network();
    specs_ = {
        number("minutes", 0, 1'000'000), whole("games", 4, 1'000'000'000),
        whole("concurrency", 1, 1024,
              std::to_string(std::max(std::thread::hardware_concurrency(), 1U))),
        with_fallback(choice("model", {"network", "terms"}), usually_terms ? "terms" : "network"),
        with_fallback(weights_option(), "default")};
  }

  Options read_basics() const {
    return read_options(section_, specs_, "train",
                        {"generations", "nodes", "random_plies", "result_share", "width", "lambda",
                         "margin_share", "match_share", "movetime", "passes", "positions", "records"});
  }

  Options read_for_terms() const {
    for (const OptionSpec& spec : network_specs(game_, nullptr)) {
      if (const Setting* key = section_.find(spec.name))
        throw InputError(key->place, fmt::format("'{}' needs 'model: network'", spec.name));
    }
    return read({}, 4, 2000, 6, "0.2");
  }

  Options read_for_network(const Options& basics, const detail::Network* start) const {
    const double minutes = basics.has("minutes") ? basics.number("minutes") : 4;
    // With dice, luck swamps what a search would add.
    const int nodes = game_.game->has_chance() ? 1 : has_chosen_features(game_) ? 400 : 100;
    return read(network_specs(game_, start), std::clamp(static_cast<int>(2.5 * minutes), 4, 40),
                nodes, 12, "0");
  }

 private:
  Options read(OptionSpecs all, int generations, int nodes, int random_plies,
               const char* result_share) const {
    all.insert(all.end(), specs_.begin(), specs_.end());
    all.insert(all.end(), {whole("generations", 1, 1000, std::to_string(generations)),
                           whole("nodes", 1, 1'000'000'000, std::to_string(nodes)),
                           whole("random_plies", 0, 1000, std::to_string(random_plies)),
                           number("result_share", 0, 1, result_share)});
    return read_options(section_, all, "train");
  }

  const Setting& section_;
  const GameSetup& game_;
  OptionSpecs specs_;
};

double match_share_from(const Options& options, const Setting& section) {
  const double minutes = options.has("minutes") ? options.number("minutes") : 0;
  if (const Setting* given = section.find("match_share")) {
    if (!options.has("minutes")) throw InputError(given->place, "'match_share' needs 'minutes'");
    return options.number("match_share");
  }
  // Shorter matches would tell nothing, and longer ones little more.
  constexpr double shortest_run = 2;
  constexpr double usual_share = 0.15;
  constexpr double most_minutes = 10;
  return minutes < shortest_run ? 0 : std::min(usual_share, most_minutes / minutes);
}

NetworkSettings read_network_settings(const Options& options, const Setting& section) {
  NetworkSettings network{.width = static_cast<int>(options.integer("width")),
                          .lambda = options.number("lambda"),
                          .passes = options.number("passes"),
                          .positions = static_cast<std::size_t>(options.integer("positions")),
                          .threads = static_cast<int>(options.integer("concurrency"))};
  if (network.width % Layout::width_step != 0)
    throw InputError(section.find("width")->place,
                     fmt::format("'width' must be a multiple of {}", Layout::width_step));
  network.margin_share = options.number("margin_share");
  network.match_share = match_share_from(options, section);
  if (options.has("records")) network.records = options.text("records");
  return network;
}

Identity run_identity(const Options& options, const TrainSettings& settings) {
  Identity identity{{"game", settings.game.info().name}};
  for (const auto& [name, value] : settings.game.options.values()) {
    if (value.given) identity["options." + name] = value.text;
  }
  if (settings.game.position) identity["position"] = *settings.game.position;
  if (settings.seed) identity["seed"] = std::to_string(*settings.seed);
  for (const std::string key :
       {"nodes", "random_plies", "result_share", "width", "lambda", "passes", "positions"})
    identity["train." + key] = options.text(key);
  if (options.number("margin_share") > 0) identity["train.margin_share"] = options.text("margin_share");
  if (options.has("records"))
    identity["train.records"] = std::filesystem::path(options.text("records")).filename();
  return identity;
}

}  // namespace

TrainSettings read_train(const Setting& root, const Registry& registry, Logger& log) {
  root.expect_keys(config_keys(), "config");
  const GameSetup game = read_game(root, registry, log);
  const Setting* train = root.find("train");
  if (train == nullptr)
    throw InputError(root.place, "training needs the key 'train', such as {minutes: 10}");
  const TrainKeys keys(*train, game);
  const Options basics = keys.read_basics();
  if (!basics.has("minutes") && !basics.has("games"))
    throw InputError(train->place, "'train' needs the key 'minutes' or 'games'");
  const bool learns_terms = basics.text("model") == "terms";
  if (learns_terms && game.game->terms().empty())
    throw InputError(train->find("model")->place,
                     game.info().name + " declares no terms, so it can learn only a network");

  const std::string& choice = basics.text("weights");
  const Model start = located(train->place, [&] {
    return Model(learns_terms && choice == "default" ? "classic" : choice, *game.game);
  });
  if (learns_terms && start.has_network())
    throw InputError(train->find("weights")->place, "these weights need 'model: network'");
  const Options options = learns_terms
                              ? keys.read_for_terms()
                              : keys.read_for_network(basics, start.network_for(*game.start()));

  TrainSettings settings{.game = game,
                         .generations = static_cast<int>(options.integer("generations")),
                         .result_share = options.number("result_share"),
                         .start = start.text_for(*game.start()),
                         .self_play = SelfPlay{root.without({"train", "players", "match", "clock"}),
                                               train->place, options, game, &registry, &log}};
  if (options.has("minutes")) settings.time = from_seconds(60 * options.number("minutes"));
  settings.fills_time = !options.has("games") && train->find("generations") == nullptr;
  const MatchSettings trial = settings.self_play({}, {});
  trial.openings.for_round(game, 0, 0);
  settings.seed = read_seed(root);
  if (learns_terms) return settings;
  settings.network = read_network_settings(options, *train);
  const detail::Network* first = start.network_for(*game.start());
  settings.network->starts_from_view = first != nullptr && first->inputs().reads_view();
  settings.identity = run_identity(options, settings);
  return settings;
}

}  // namespace ply
