// The `match` section of a config.

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/abilities/unlimited_tables.hpp>
#include <plyboard/base/text.hpp>

#include "base/phrases.hpp"
#include "base/unicode.hpp"
#include "config/config.hpp"
#include "config/plan_config.hpp"
#include "config/specs.hpp"
#include "search/searcher_options.hpp"

namespace ply {

namespace {

Openings read_openings(const Setting& section, const GameSetup& game, Logger& log) {
  const Options options =
      read_options(section,
                   {opening_file_option("file", game.info()),
                    choice("order", {"sequential", "random"}), whole("plies", 0, 10'000),
                    whole("random_plies", 0, 10'000, "0"), whole("start", 1, 1'000'000'000)},
                   "openings", {"repeat", "swap"});
  Openings openings{.shuffled = options.text("order") == "random",
                    .random_plies = static_cast<int>(options.integer("random_plies"))};
  if (!options.has("file")) {
    if (options.has("plies"))
      throw InputError(section.place,
                       "'plies' cuts the games of a 'file'; did you mean 'random_plies'?");
    if (options.has("start"))
      throw InputError(section.find("start")->place,
                       "'start' picks an opening of a 'file', and there is none");
    return openings;
  }
  const std::optional<std::size_t> plies =
      options.has("plies") ? std::optional<std::size_t>(options.integer("plies")) : std::nullopt;
  openings.book = located(
      section.place, [&] { return read_opening_file(options.text("file"), game, plies, log); });
  if (options.has("start")) openings.skipped = options.integer("start") - 1;
  if (openings.skipped >= std::ssize(openings.book)) {
    throw InputError(section.find("start")->place,
                     fmt::format("'start' is {}, and the file has {}", options.text("start"),
                                 counted(std::ssize(openings.book), "opening")));
  }
  return openings;
}

Sprt read_sprt(const Setting& section) {
  const Options options = read_options(
      section,
      {needed(number("elo0", -1000, 1000), "the Elo gain to reject"),
       needed(number("elo1", -1000, 1000), "the Elo gain to accept"), number("alpha", 0, 1, "0.05"),
       number("beta", 0, 1, "0.05"), choice("model", {"logistic", "normalized"})},
      "sprt");
  const Sprt sprt{options.number("elo0"), options.number("elo1"), options.number("alpha"),
                  options.number("beta"), options.text("model") == "normalized"};
  if (sprt.elo0 >= sprt.elo1) throw InputError(section.place, "'elo0' must be less than 'elo1'");
  if (sprt.alpha <= 0 || sprt.beta <= 0 || sprt.alpha + sprt.beta >= 1) {
    throw InputError(section.place,
                     "'alpha' and 'beta' must be above 0, and add up to less than 1");
  }
  if (sprt.normalized && std::max(-sprt.elo0, sprt.elo1) > Sprt::widest_normalized_bound) {
    throw InputError(section.place, fmt::format("normalized bounds must lie within {} of 0",
                                                Sprt::widest_normalized_bound));
  }
  return sprt;
}

TableLimits read_table_limits(const Setting& section, const Options& options, const Game& game) {
  for (const Setting& child : section.children) {
    if (lower_case(child.key).starts_with("tablebase_") && !options.has("tablebases"))
      throw InputError(child.place, fmt::format("{} needs 'tablebases' too", quote(child.key)));
  }
  TableLimits limits{.wins = options.text("tablebase_results") != "draws",
                     .draws = options.text("tablebase_results") != "wins",
                     .move_limit = options.flag("tablebase_move_limit")};
  if (options.has("tablebase_pieces")) limits.pieces = options.integer("tablebase_pieces");
  if (!limits.move_limit && game.ability<ability::UnlimitedTables>() == nullptr) {
    throw InputError(
        section.find("tablebase_move_limit")->place,
        fmt::format("the tables of {} have no move limit to ignore", game.info().name));
  }
  return limits;
}

AdjudicationRules read_adjudication(const Setting& section, const GameSetup& setup, Logger& log) {
  const Game& game = *setup.game;
  const Options options = read_options(
      section,
      {whole("max_moves", 1, 1'000'000), tablebases_option(), whole("tablebase_pieces", 1, 1000),
       choice("tablebase_results", {"all", "wins", "draws"}),
       yes_or_no("tablebase_move_limit", true)},
      "adjudication", {"draw", "resign"});
  AdjudicationRules rules{.table_limits = read_table_limits(section, options, game)};
  if (options.has("max_moves")) rules.max_moves = options.integer("max_moves");
  if (options.has("tablebases") && options.text("tablebases") != "none")
    rules.tablebases = located(section.find("tablebases")->place,
                               [&] { return game.tablebases(options.text("tablebases")); });
  if (rules.tablebases) {
    located(section.find("tablebases")->place,
            [&] { rules.tablebases->require_fit(setup.options); });
    rules.tablebase_folders = options.text("tablebases");
    for (const std::string& warning : rules.tablebases->warnings) log.warn(warning);
  }
  const auto read_rule = [](const Setting& rule, OptionSpecs specs) {
    specs.push_back(needed(whole("score", 0, 30'000), "the threshold, in hundredths"));
    specs.push_back(needed(whole("moves", 1, 1000), "for how many moves in a row it must be met"));
    const Options read = read_options(rule, specs, rule.key);
    return ScoreRule{.score = static_cast<int>(read.integer("score")),
                     .moves = static_cast<int>(read.integer("moves")),
                     .after = static_cast<int>(read.integer("after")),
                     .two_sided = !read.has("two_sided") || read.flag("two_sided")};
  };
  if (const Setting* draw = section.find("draw"))
    rules.draw = read_rule(*draw, {whole("after", 0, 1'000'000, "0")});
  if (const Setting* resign = section.find("resign"))
    rules.resign =
        read_rule(*resign, {whole("after", 0, 1'000'000, "0"), yes_or_no("two_sided", true)});
  return rules;
}

RecordSettings read_records(const Setting& section) {
  const Options options = read_options(section,
                                       {{.name = "event"},
                                        {.name = "site"},
                                        yes_or_no("epd", false),
                                        yes_or_no("nodes", false),
                                        yes_or_no("speed", false),
                                        yes_or_no("selective_depth", false)},
                                       "records");
  RecordSettings records{.final_positions = options.flag("epd"),
                         .comments = {.nodes = options.flag("nodes"),
                                      .selective_depth = options.flag("selective_depth"),
                                      .speed = options.flag("speed")}};
  const auto read_tag = [&](const char* key, std::string& value) {
    constexpr std::size_t longest = 255;  // in PGN
    if (options.has(key)) value = printable(options.text(key));
    if (value.size() > longest) {
      throw InputError(section.find(key)->place,
                       fmt::format("'{}' can have at most {} characters", key, longest));
    }
  };
  read_tag("event", records.event);
  read_tag("site", records.site);
  return records;
}

Affinity read_affinity(const Setting& section, const Options& options) {
  Affinity affinity{.cpus_per_game = static_cast<int>(options.integer("cpus_per_game"))};
  const Setting* given = section.find("affinity");
  if (given == nullptr) return affinity;
  std::string list = given->form == Setting::Form::list ? "" : lower_case(trim(given->as_text()));
  for (const Setting& item : given->children) list += (list.empty() ? "" : ",") + item.as_text();
  if (list == "false" || list == "no" || list == "off") return affinity;
  const bool all = list == "true" || list == "yes" || list == "on";
  affinity.cpus = all ? allowed_cpus() : located(given->place, [&] { return listed_cpus(list); });
  return affinity;
}

void check_players(std::vector<PlayerSetup>& players, const Setting& list) {
  for (std::size_t i = 0; i < players.size(); ++i) {
    PlayerSetup& player = players[i];
    if (player.type->person) {
      throw InputError(player.place, fmt::format("a {} player cannot be in a batch; use 'play'",
                                                 player.type->name));
    }
    const auto taken = [&](const std::string& name) {
      return std::ranges::find(players.begin(), players.begin() + i, name, &PlayerSetup::name) !=
             players.begin() + i;
    };
    if (taken(player.name) && expanded_player(list.children[i]).find("name") == nullptr)
      player.name += fmt::format(" ({})", i + 1);
    if (taken(player.name))
      throw InputError(player.place, "two players have the name " + quote(player.name));
  }
}

void flatten(const Setting& setting, const std::string& path, Identity& identity) {
  if (setting.form == Setting::Form::scalar) identity[path] = setting.text;
  for (std::size_t i = 0; i < setting.children.size(); ++i) {
    const Setting& child = setting.children[i];
    const std::string step = setting.form == Setting::Form::list ? fmt::format("[{}]", i + 1)
                             : path.empty()                      ? lower_case(child.key)
                                                                 : "." + lower_case(child.key);
    flatten(child, path + step, identity);
  }
}

Identity identity_of(const Setting& root, const MatchSettings& settings, const Registry& registry) {
  Identity identity;
  flatten(root.without({"each"}), "", identity);
  const std::vector<Setting>& players = root.find("players")->children;
  for (std::size_t i = 0; i < players.size(); ++i) {
    flatten(inherited_keys(players[i], root.find("each"), registry),
            fmt::format("players[{}]", i + 1), identity);
  }
  for (const char* key : {"seed", "match.games", "match.concurrency"}) identity.erase(key);
  identity["match.format"] = name_of(settings.plan.format);
  if (settings.plan.format == Format::swiss)
    identity["match.rounds"] = std::to_string(settings.plan.rounds);
  if (!settings.openings.book.empty()) identity[openings_digest_key] = settings.openings.digest();
  return identity;
}

}  // namespace

MatchSettings read_match(const Setting& root, const Registry& registry, Logger& log) {
  Config config = read_config(root, registry, log);
  const Setting* section = root.find("match");
  if (section == nullptr)
    throw InputError(root.place, "a batch needs the key 'match', with 'games' or 'sprt'");
  OptionSpecs specs = plan_keys();
  specs.insert(specs.end(), {whole("concurrency", 1, 1024, "1"),
                             whole("cpus_per_game", 1, 1024, "1"),
                             number("stall_timeout", 0, 1'000'000, "30"),
                             {.name = "anchor"},
                             number("anchor_elo", -100'000, 100'000, "0")});
  const Options options = read_options(*section, specs, "match",
                                       {"openings", "sprt", "adjudication", "records", "affinity"});
  const Plan plan = read_plan_keys(*section, options, *root.find("players"));
  check_players(config.players, *root.find("players"));

  MatchSettings settings{.game = config.game,
                         .players = config.players,
                         .seed = config.seed,
                         .plan = plan,
                         .concurrency = static_cast<int>(options.integer("concurrency")),
                         .affinity = read_affinity(*section, options),
                         .stall_timeout = from_seconds(options.number("stall_timeout"))};
  if (settings.stall_timeout == Duration{})
    throw InputError(section->find("stall_timeout")->place, "'stall_timeout' must be above 0");
  if (const Setting* openings = section->find("openings"))
    settings.openings = read_openings(*openings, settings.game, log);
  if (const Setting* rules = section->find("adjudication"))
    settings.adjudication = read_adjudication(*rules, settings.game, log);
  if (const Setting* records = section->find("records")) settings.records = read_records(*records);
  if (const Setting* sprt = section->find("sprt")) {
    if (settings.players.size() != 2)
      throw InputError(sprt->place, "'sprt' needs exactly two players");
    settings.sprt = read_sprt(*sprt);
  }
  if (!plan.games && !settings.sprt)
    throw InputError(section->place, "'match' needs the key 'games' or 'sprt'");
  if (options.has("anchor")) {
    std::vector<std::string> names;
    names.reserve(settings.players.size());
    for (const PlayerSetup& player : settings.players) names.push_back(player.name);
    settings.anchor = {options.text("anchor"), options.number("anchor_elo")};
    if (std::ranges::find(names, settings.anchor->player) == names.end()) {
      throw InputError(section->find("anchor")->place,
                       unknown_name("player", settings.anchor->player, names));
    }
  }
  settings.identity = identity_of(root, settings, registry);
  return settings;
}

}  // namespace ply
