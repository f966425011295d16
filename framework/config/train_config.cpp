#include <thread>

#include "config/config.hpp"
#include "config/yaml_text.hpp"
#include "game/weights_file.hpp"

namespace ply {

namespace {

Options read_train_options(const Setting& section) {
  const auto count = [](const char* name, std::int64_t least, std::int64_t most,
                        std::optional<std::string> fallback) {
    return OptionSpec{.name = name,
                      .kind = OptionKind::integer,
                      .fallback = std::move(fallback),
                      .min = least,
                      .max = most};
  };
  OptionSpec start = weights_option();
  start.fallback = "default";
  return read_options(
      section,
      {{.name = "minutes", .kind = OptionKind::number, .max = 1'000'000},
       count("games", 4, 1'000'000'000, {}),
       count("generations", 1, 1000, "4"),
       count("nodes", 1, 1'000'000'000, "2000"),
       count("random_plies", 0, 1000, "6"),
       count("concurrency", 1, 1024,
             std::to_string(std::max(std::thread::hardware_concurrency(), 1U))),
       {.name = "result_share", .kind = OptionKind::number, .fallback = "0.2", .max = 1},
       start},
      "train");
}

Setting section(std::string key, const KeyValues& pairs, const std::string& place) {
  Setting map = Setting::from(pairs, place);
  map.key = std::move(key);
  return map;
}

// The second player thinks a little longer, or both games of a pair would be the same.
Setting self_players(const Options& options, const std::filesystem::path& folder,
                     const std::string& weights, const std::string& place) {
  Setting players{.key = "players", .form = Setting::Form::list, .place = place};
  const std::int64_t nodes = options.integer("nodes");
  for (const auto& [name, limit] :
       {std::pair("brisk", nodes), std::pair("slow", nodes + nodes / 3)}) {
    Setting player = section("",
                             {{"name", name},
                              {"type", "computer"},
                              {"nodes", std::to_string(limit)},
                              {"hash", "2"},
                              {"weights", weights}},
                             place);
    player.children.back().folder = folder;
    players.children.push_back(std::move(player));
  }
  return players;
}

Setting self_match(const Options& options, const GameSetup& game, const std::string& place) {
  Setting match = section("match",
                          {{"games", options.has("games") ? options.text("games") : "1000000000"},
                           {"concurrency", options.text("concurrency")}},
                          place);
  match.set(section("openings", {{"random_plies", options.text("random_plies")}}, place));
  if (game.game->has_chance()) return match;
  const int lead = game.info().winning_lead;
  Setting rules = section("adjudication", {{"max_moves", "200"}}, place);
  rules.set(section(
      "resign", {{"score", std::to_string(std::min(3 * lead, 30'000))}, {"moves", "3"}}, place));
  rules.set(section(
      "draw", {{"score", std::to_string(lead / 30)}, {"moves", "10"}, {"after", "35"}}, place));
  match.set(std::move(rules));
  return match;
}

}  // namespace

TrainSettings read_train(const Setting& root, const Registry& registry, Logger& log) {
  root.expect_keys(config_keys(), "config");
  const GameSetup game = read_game(root, registry, log);
  const Setting* train = root.find("train");
  if (train == nullptr)
    throw InputError(root.place, "training needs the key 'train', such as {minutes: 10}");
  const Options options = read_train_options(*train);
  if (!options.has("minutes") && !options.has("games"))
    throw InputError(train->place, "'train' needs the key 'minutes' or 'games'");
  if (game.game->terms().empty())
    throw InputError(root.find("game")->place,
                     game.info().name + " declares no terms, so it has no weights to learn");

  TrainSettings settings{.game = game,
                         .generations = static_cast<int>(options.integer("generations")),
                         .result_share = options.number("result_share"),
                         .start = located(train->place, [&] {
                           return open_weights(options.text("weights"), *game.game);
                         })};
  if (options.has("minutes")) settings.time = from_seconds(60 * options.number("minutes"));
  settings.self_play = [&registry, &log, options, game, place = train->place,
                        shared = root.without({"train", "players", "match", "clock"})](
                           int generation, const std::filesystem::path& folder,
                           const std::string& weights) {
    Setting config = shared;
    config.set(self_players(options, folder, weights, place));
    config.set(self_match(options, game, place));
    MatchSettings match = read_match(config, registry, log);
    if (match.seed) match.seed = mix(*match.seed, generation) >> 32;
    match.identity["train.result_share"] = options.text("result_share");
    return match;
  };
  settings.self_play(1, {}, "none").openings.for_round(game, 0, 0);
  return settings;
}

}  // namespace ply
