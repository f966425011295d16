// The `train` section of a config.

#include <algorithm>
#include <cmath>
#include <thread>

#include <fmt/format.h>
#include <plyboard/abilities/stakes.hpp>
#include <plyboard/base/text.hpp>
#include <plyboard/detail/tablebases.hpp>

#include "config/config.hpp"
#include "config/self_play.hpp"
#include "config/specs.hpp"
#include "config/yaml_text.hpp"
#include "network/board_survey.hpp"
#include "network/model.hpp"
#include "search/searcher_options.hpp"

namespace ply {

namespace {

/// What the defaults for a network go by.
struct Subject {
  Subject(const GameSetup& game, const detail::Network* first)
      : start(first), moves(survey_moves(game)), has_dice(game.game->has_chance()) {
    board = board_map_of(game, Inputs::of(game, first != nullptr && first->inputs().reads_view()));
  }

  /// Features that an author has chosen say more than bare cells, so a narrower network will do,
  /// and deeper games pay.
  bool has_chosen_features() const { return !board; }
  bool allows_policy() const { return board && moves.keep_their_cells; }

  /// In narrower games, history orders the moves as well and costs less.
  bool suits_policy() const {
    constexpr double many_moves = 30;
    if (start != nullptr && start->inputs().has_policy) return true;
    return allows_policy() && !has_dice && moves.choices >= many_moves;
  }

  /// In a long game, a result must reach further back for the first moves to learn from it.
  std::string usual_lambda() const {
    if (has_chosen_features() || has_dice) return "0.7";
    return moves.length < 40 ? "0.7" : moves.length < 90 ? "0.8" : "0.9";
  }

  /// Where there are many cells, each is too seldom filled in the same way for rows of its own.
  Shapes usual_shapes() const {
    constexpr std::size_t many_cells = 80;
    if (start != nullptr) return start->inputs().shapes;
    return board && board->places.size() >= many_cells && board->planes.size() <= 2 ? Shapes::all
                                                                                    : Shapes::none;
  }

  const detail::Network* start;
  MoveSurvey moves;
  bool has_dice;
  std::optional<detail::BoardMap> board;
};

constexpr std::array network_keys{"width",    "lambda",     "margin_share", "match_share",
                                  "movetime", "passes",     "positions",    "records",
                                  "policy",   "shapes",     "findings",     "searcher",
                                  "options",  "activation", "weight_decay", "rate"};

OptionSpecs network_specs(const Subject& subject) {
  const detail::Network* start = subject.start;
  const std::size_t width =
      start != nullptr ? start->layout().width
      : subject.has_chosen_features() || subject.usual_shapes() != Shapes::none ? 64
                                                                                : 128;
  return {
      whole("width", Layout::width_step, Layout::widest, std::to_string(width)),
      with_fallback(choice("activation", {"clipped", "squared"}),
                    start != nullptr && start->layout().squares_sums ? "squared" : "clipped"),
      number("lambda", 0, 1, subject.usual_lambda()),
      number("margin_share", 0, 1,
             fmt::format("{}", start != nullptr ? start->inputs().margin_share / 100.0 : 0)),
      number("match_share", 0, 1),
      whole("movetime", 1, 60'000, "3"),
      number("passes", 0, 10'000, "8"),
      number("weight_decay", 0, 10, "0.02"),
      {.name = "rate", .kind = OptionKind::number, .max = 1},
      whole("positions", 1, 1'000'000'000, "4000000"),
      {.name = "records", .kind = OptionKind::path},
      number("policy", 0, 10, subject.suits_policy() ? "0.05" : "0"),
      with_fallback(choice("shapes", {shapes_names.begin(), shapes_names.end()}),
                    std::string(shapes_names.at(static_cast<std::size_t>(subject.usual_shapes())))),
      whole("findings", 0, 1000, "0"),
      with_fallback(choice("searcher", {"alphabeta", "mcts"}), "alphabeta"),
      {.name = "options", .kind = OptionKind::map}};
}

OptionSpec minutes_spec() {
  OptionSpec spec = number("minutes", 0, 1'000'000);
  spec.choices = {"unlimited"};
  return spec;
}

bool is_endless(const Options& options) {
  return options.has("minutes") && options.text("minutes") == "unlimited";
}

std::optional<double> minutes_in(const Options& options) {
  if (!options.has("minutes") || is_endless(options)) return std::nullopt;
  return options.number("minutes");
}

/// Some defaults depend on the game and the model, and some on the values of other keys.
class TrainKeys {
 public:
  TrainKeys(const Setting& section, const GameSetup& game, const Identity& stored)
      : section_(section), game_(game), stored_(stored) {
    const bool usually_terms = !game.game->terms().empty() && !game.game->default_network();
    specs_ = {
        minutes_spec(),
        whole("games", 4, 1'000'000'000),
        whole("concurrency", 1, 1024,
              std::to_string(std::max(std::thread::hardware_concurrency(), 1U))),
        with_fallback(choice("model", {"network", "terms"}), usually_terms ? "terms" : "network"),
        with_fallback(weights_option(), "default"),
        with_fallback(tablebases_option(), "none")};
  }

  Options read_basics() const {
    std::vector<std::string> later{"generations", "nodes", "random_plies", "result_share"};
    later.insert(later.end(), network_keys.begin(), network_keys.end());
    return read_options(section_, specs_, "train", later);
  }

  Options read_for_terms() const {
    for (const char* name : network_keys) {
      if (const Setting* key = section_.find(name))
        throw InputError(key->place, fmt::format("'{}' needs 'model: network'", name));
    }
    return read({}, 4, 2000, 6, "0.2");
  }

  Options read_for_network(const Options& basics, const detail::Network* start) const {
    const Subject subject(game_, start);
    // With dice, luck swamps what a search would add.
    const int nodes = subject.has_dice ? 1 : subject.has_chosen_features() ? 400 : 100;
    Options options = read(
        network_specs(subject),
        std::clamp(static_cast<int>(2.5 * minutes_in(basics).value_or(4)), 4, 40), nodes, 12, "0");
    if (options.text("shapes") != "none" && !subject.board)
      refuse("shapes", "has features of its own, which are not the cells of a board");
    if (options.number("policy") > 0 && !subject.allows_policy())
      refuse("policy", subject.board
                           ? "has moves whose cells change with the position"
                           : "has features of its own, which are not the cells of a board");
    // A network judges a position before the roll, and a search keeps those after it.
    if (options.integer("findings") > 0 && game_.game->has_chance()) refuse("findings", "has dice");
    return options;
  }

 private:
  [[noreturn]] void refuse(const char* key, std::string_view cause) const {
    throw InputError(section_.find(key)->place,
                     fmt::format("'{}' cannot be used, as {} {}", key, game_.info().name, cause));
  }

  Options read(OptionSpecs all, int generations, int nodes, int random_plies,
               const char* result_share) const {
    all.insert(all.end(), specs_.begin(), specs_.end());
    all.insert(all.end(), {whole("generations", 1, 1000, std::to_string(generations)),
                           whole("nodes", 1, 1'000'000'000, std::to_string(nodes)),
                           whole("random_plies", 0, 1000, std::to_string(random_plies)),
                           number("result_share", 0, 1, result_share)});
    for (OptionSpec& spec : all) {
      const bool depends_on_features =
          spec.name == "width" || spec.name == "lambda" || spec.name == "nodes";
      if (depends_on_features && stored_.contains("train." + spec.name))
        spec.fallback = stored_.at("train." + spec.name);
    }
    return read_options(section_, all, "train");
  }

  const Setting& section_;
  const GameSetup& game_;
  const Identity& stored_;
  OptionSpecs specs_;
};

void require_plain_stakes(const GameSetup& game, const Setting& root) {
  const auto* stakes = game.game->ability<ability::Stakes>();
  for (const OptionSpec& spec : game.info().options) {
    if (stakes == nullptr || std::ranges::count(stakes->terms().options, spec.name) == 0 ||
        game.options.text(spec.name) == spec.fallback)
      continue;
    const Setting* options = root.find("options");
    throw InputError(options != nullptr ? options->place : root.place,
                     fmt::format("train without the option {}: the network then serves for every "
                                 "value of it",
                                 quote(spec.name)));
  }
}

double match_share_from(const Options& options, const Setting& section) {
  const double minutes = minutes_in(options).value_or(0);
  if (const Setting* given = section.find("match_share")) {
    if (!options.has("minutes")) throw InputError(given->place, "'match_share' needs 'minutes'");
    return options.number("match_share");
  }
  // Shorter matches would tell nothing, and longer ones little more.
  constexpr double shortest_run = 2;
  constexpr double usual_share = 0.15;
  constexpr double most_minutes = 10;
  if (is_endless(options)) return usual_share;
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
  network.squares_sums = options.text("activation") == "squared";
  network.weight_decay = options.number("weight_decay");
  if (options.has("rate")) network.rate = options.number("rate");
  network.margin_share = options.number("margin_share");
  network.shapes = shapes_named(options.text("shapes")).value();
  network.policy = options.number("policy");
  network.samples = options.text("searcher") == "mcts";
  network.match_share = match_share_from(options, section);
  if (options.has("records")) network.records = options.text("records");
  return network;
}

Identity run_identity(const Options& options, const Setting& section,
                      const TrainSettings& settings) {
  Identity identity{{"game", settings.game.info().name}};
  for (const auto& [name, value] : settings.game.options.values()) {
    if (value.given) identity["options." + name] = value.text;
  }
  if (settings.game.position) identity["position"] = *settings.game.position;
  if (settings.seed) identity["seed"] = std::to_string(*settings.seed);
  for (const std::string key :
       {"nodes", "random_plies", "result_share", "width", "lambda", "passes", "positions"})
    identity["train." + key] = options.text(key);
  // Runs were stored before these were keys.
  for (const std::string key : {"margin_share", "policy", "shapes", "findings", "searcher",
                                "activation", "weight_decay", "rate"}) {
    if (section.find(key) != nullptr) identity["train." + key] = options.text(key);
  }
  if (options.text("tablebases") != "none") identity["train.tablebases"] = "yes";
  for (const auto& [name, value] : options.map("options"))
    identity["train.options." + name] = value;
  if (options.has("records"))
    identity["train.records"] = std::filesystem::path(options.text("records")).filename();
  return identity;
}

}  // namespace

TrainSettings read_train(const Setting& root, const Registry& registry, Logger& log,
                         const StoredRun& stored) {
  root.expect_keys(config_keys(), "config");
  const GameSetup game = read_game(root, registry, log);
  const Setting* train = root.find("train");
  if (train == nullptr)
    throw InputError(root.place, "training needs the key 'train', such as {minutes: 10}");
  require_plain_stakes(game, root);
  const TrainKeys keys(*train, game, stored.settings);
  const Options basics = keys.read_basics();
  if (!basics.has("minutes") && !basics.has("games"))
    throw InputError(train->place, "'train' needs the key 'minutes' or 'games'");
  const bool learns_terms = basics.text("model") == "terms";
  if (learns_terms && game.game->terms().empty())
    throw InputError(train->find("model")->place,
                     game.info().name + " declares no terms, so it can learn only a network");

  std::string choice = basics.text("weights");
  if (choice == "default" && learns_terms) choice = "classic";
  // The game may have been given another network since the run began.
  if (choice == "default" && stored.first_weights) choice = stored.first_weights->string();
  const Model start = located(train->place, [&] { return Model(choice, *game.game); });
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
  if (const std::optional<double> minutes = minutes_in(options))
    settings.time = from_seconds(60 * *minutes);
  settings.is_endless = is_endless(options);
  if (settings.is_endless && (learns_terms || train->find("generations") != nullptr))
    throw InputError(train->find("minutes")->place,
                     "an unlimited run needs 'model: network', and has no number of 'generations'");
  settings.fills_time =
      settings.time && !options.has("games") && train->find("generations") == nullptr;
  if (options.text("tablebases") != "none") {
    located(train->find("tablebases")->place,
            [&] { game.game->tablebases(options.text("tablebases"))->require_fit(game.options); });
  }
  const MatchSettings trial = settings.self_play({}, {});
  trial.openings.for_round(game, 0, 0);
  settings.seed = read_seed(root);
  if (learns_terms) return settings;
  if (!options.map("options").empty()) {
    located(train->find("options")->place,
            [&] { registry.create(options.text("searcher"), *game.game, options.map("options")); });
  }
  settings.network = read_network_settings(options, *train);
  const detail::Network* first = start.network_for(*game.start());
  if (first != nullptr) settings.network->first_features = first->inputs().features;
  settings.identity = run_identity(options, *train, settings);
  return settings;
}

}  // namespace ply
