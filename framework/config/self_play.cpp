#include "config/self_play.hpp"

#include <algorithm>

#include "config/config.hpp"

namespace ply {

MatchSettings SelfPlay::operator()(const BatchPlan& plan,
                                   const std::filesystem::path& folder) const {
  Setting players{.key = "players", .form = Setting::Form::list, .place = place};
  for (std::size_t seat = 0; seat < plan.players.size(); ++seat)
    players.children.push_back(plan.match.empty() ? player(seat, plan.players.at(seat), folder)
                                                  : timed_player(seat, plan, folder));
  Setting config = shared;
  config.set(std::move(players));
  config.set(match(!plan.match.empty()));
  MatchSettings settings = read_match(config, *registry, *log);
  if (settings.seed) settings.seed = mix(*settings.seed, plan.generation) >> 32;
  settings.identity["train.result_share"] = train.text("result_share");
  // A network must also learn the first moves of a game.
  settings.openings.of_any_length = learns_network();
  settings.packs_games = learns_network() && plan.match.empty();
  return settings;
}

Setting SelfPlay::section(std::string key, const KeyValues& pairs) const {
  Setting map = Setting::from(pairs, place);
  map.key = std::move(key);
  return map;
}

Setting SelfPlay::player(std::size_t seat, int generation,
                         const std::filesystem::path& folder) const {
  const std::int64_t nodes = train.integer("nodes");
  KeyValues keys{{"type", "computer"}};
  if (learns_network()) {
    // Dice take a game off the beaten track by themselves.
    const int variety = game.game->has_chance() ? 0 : std::min(game.info().winning_lead / 10, 1000);
    keys.insert(keys.end(), {{"name", seat == 0 ? "new" : "best"},
                             {"searcher", train.text("searcher")},
                             {"nodes", std::to_string(nodes)},
                             {"variety", std::to_string(variety)},
                             {"hash", train.text("searcher") == "mcts" ? "16" : "1"}});
    // Even 0 findings bring the visits of mcts, and its value from -1 to 1. Alpha-beta's batches
    // resume only with the keys that they began with, and release 0.1.0 had no such key.
    if (train.integer("findings") > 0 || train.text("searcher") == "mcts")
      keys.emplace_back("findings", train.text("findings"));
  } else {
    // The second player thinks a little longer, or both games of a pair would be the same.
    keys.insert(keys.end(), {{"name", seat == 0 ? "brisk" : "slow"},
                             {"nodes", std::to_string(seat == 0 ? nodes : nodes + nodes / 3)},
                             {"hash", "2"}});
  }
  keys.emplace_back("weights", model_path(generation));
  Setting player = section("", keys);
  player.children.back().folder = folder;
  const KeyValues options = learns_network() ? searcher_options() : KeyValues();
  if (!options.empty()) player.set(section("options", options));
  if (has_tables() && !(learns_network() && train.text("searcher") == "mcts")) player.set(tables());
  return player;
}

// A network that learns nothing but margins needs games whose last moves were played for them.
KeyValues SelfPlay::searcher_options() const {
  constexpr std::string_view for_margin = "plays_for_margin";
  KeyValues options = train.map("options");
  if (train.number("margin_share") == 1 && train.text("searcher") == "alphabeta" &&
      std::ranges::count(options, for_margin, &KeyValues::value_type::first) == 0)
    options.emplace_back(for_margin, "1");
  return options;
}

Setting SelfPlay::timed_player(std::size_t seat, const BatchPlan& plan,
                               const std::filesystem::path& folder) const {
  Setting player = section("", {{"type", "computer"},
                                {"name", seat == 0 ? "new" : "old"},
                                {"movetime", train.text("movetime")},
                                {"hash", plan.searchers.at(seat) == "alphabeta" ? "2" : "16"},
                                {"weights", model_path(plan.players.at(seat))}});
  player.children.back().folder = folder;
  if (!plan.searchers.at(seat).empty())
    player.set(Setting::scalar("searcher", plan.searchers.at(seat), place));
  player.set(section("options", plan.options.at(seat)));
  return player;
}

Setting SelfPlay::tables() const {
  return Setting::scalar("tablebases", train.text("tablebases"), place);
}

Setting SelfPlay::match(bool is_timed) const {
  Setting match = section(
      "match", {{"games", train.has("games") && !is_timed ? train.text("games") : "1000000000"},
                {"concurrency", train.text("concurrency")}});
  match.set(section("openings", {{"random_plies", train.text("random_plies")}}));
  if (!game.game->has_chance()) match.set(adjudication());
  return match;
}

// A young network's scores are not to be trusted, and it must see games end to learn how they do.
// So it never resigns, and agrees a draw only in a game that can go round in circles.
Setting SelfPlay::adjudication() const {
  const int lead = game.info().winning_lead;
  const bool repeats = std::ranges::any_of(game.game->capabilities(), [](const Capability& member) {
    return member.name == "repetition" && member.present;
  });
  Setting rules = section("adjudication", {});
  if (has_tables()) rules.set(tables());
  if (!learns_network())
    rules.set(
        section("resign", {{"score", std::to_string(std::min(3 * lead, 30'000))}, {"moves", "3"}}));
  if (!learns_network() || repeats) {
    rules.set(Setting::scalar("max_moves", "200", place));
    rules.set(
        section("draw", {{"score", std::to_string(lead / 30)}, {"moves", "10"}, {"after", "35"}}));
  }
  return rules;
}

}  // namespace ply
