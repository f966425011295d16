#include "web/run_plan.hpp"

#include <algorithm>
#include <thread>

#include <fmt/format.h>

#include "base/phrases.hpp"
#include "config/players.hpp"
#include "search/levels.hpp"
#include "web/board_record.hpp"

namespace ply::web {

namespace {

OptionSpec count_spec(const char* name, int usual, int least, int most) {
  return {.name = name,
          .kind = OptionKind::integer,
          .fallback = std::to_string(usual),
          .min = least,
          .max = most};
}

OptionSpec cores_spec() {
  const int cores = static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U));
  return count_spec("concurrency", cores, 1, cores);
}

void add_players(RunPlan& plan, const Setting& list, const std::vector<Opponent>& opponents) {
  constexpr std::size_t most_players = 16;
  if (list.form != Setting::Form::list || list.children.size() < 2 ||
      list.children.size() > most_players)
    throw InputError(fmt::format("'players' must be a list of from 2 to {}", most_players));
  std::vector<std::string> names;
  for (const Setting& given : list.children) {
    const BoardPlayer player = read_board_player(given);
    if (!player.level) throw InputError("a batch is played by computers alone");
    std::string name = fmt::format("C{}", *player.level);
    std::string spec = player.spec();
    if (!player.opponent.empty()) {
      const Opponent& opponent = opponent_named(opponents, player.opponent);
      const bool shows_level = opponent.takes_level && *player.level != full_strength;
      name =
          shows_level ? fmt::format("{} at level {}", opponent.name, *player.level) : opponent.name;
      spec = opponent.spec_at(*player.level);
    }
    // The same player may take part twice, and a batch needs each name once.
    for (const std::string first = name; std::ranges::count(names, name) > 0;)
      name = fmt::format("{} ({})", first, names.size() + 1);
    plan.arguments.insert(plan.arguments.end(),
                          {"--player", spec, "--set",
                           fmt::format("players.{}.name={}", names.size() + 1, to_text(name))});
    names.push_back(name);
  }
  plan.title = names.size() == 2 ? fmt::format("{} against {}", names[0], names[1])
                                 : counted(std::ssize(names), "player");
}

void plan_batch(RunPlan& plan, const Setting& request, const std::vector<Opponent>& opponents) {
  const Options given = read_options(request,
                                     {count_spec("games", 100, 1, 100'000),
                                      count_spec("movetime", 100, 1, 600'000),
                                      count_spec("random_plies", 4, 0, 100),
                                      cores_spec(),
                                      {.name = "clock"}},
                                     "request", {"kind", "game", "options", "players"});
  add_players(plan, required_field(request, "players"), opponents);
  Json& match = plan.config["match"] = {{"games", given.integer("games")},
                                        {"concurrency", given.integer("concurrency")}};
  if (given.integer("random_plies") > 0)
    match["openings"] = {{"random_plies", given.integer("random_plies")}};
  if (given.has("clock") && read_clock(*request.find("clock"))) {
    plan.config["clock"] = given.text("clock");
  } else {
    plan.config["each"] = {{"movetime", given.integer("movetime")}};
  }
}

void plan_training(RunPlan& plan, const Setting& request) {
  const Options given = read_options(
      request,
      {{.name = "minutes", .kind = OptionKind::number, .fallback = "10", .max = 100'000},
       {.name = "afresh", .kind = OptionKind::flag, .fallback = "false"},
       cores_spec()},
      "request", {"kind", "game", "options"});
  if (given.number("minutes") <= 0) throw InputError("'minutes' must be more than 0");
  plan.title = fmt::format("Training for {:g} min", given.number("minutes"));
  plan.config["train"] = {{"model", "network"},
                          {"minutes", given.number("minutes")},
                          {"weights", given.flag("afresh") ? "none" : "default"},
                          {"concurrency", given.integer("concurrency")}};
}

}  // namespace

RunPlan RunPlan::from(const Setting& request, const std::string& game,
                      const std::vector<Opponent>& opponents) {
  RunPlan plan{.kind = required_field(request, "kind").as_text(), .config = {{"game", game}}};
  if (const Setting* options = request.find("options")) {
    for (const Setting& option : options->children)
      plan.config["options"][option.key] = option.as_text();
  }
  if (plan.kind == "batch") {
    plan_batch(plan, request, opponents);
  } else if (plan.kind == "training") {
    plan_training(plan, request);
  } else {
    throw InputError("'kind' must be batch or training");
  }
  return plan;
}

}  // namespace ply::web
