#include "config/plan_config.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>

#include "config/specs.hpp"
#include "match/knockout.hpp"
#include "match/ratings.hpp"

namespace ply {

namespace {

void refuse_keys_of_other_formats(const Setting& section, const Plan& plan) {
  for (const auto& [key, applies] : {std::pair("seeds", plan.format == Format::gauntlet),
                                     {"rounds", plan.format == Format::swiss},
                                     {"tiebreaks", plan.format == Format::knockout},
                                     {"reverse", !plan.has_rounds()},
                                     {"sprt", !plan.has_rounds()}}) {
    const Setting* given = section.find(key);
    if (given == nullptr || applies) continue;
    const bool counts_games = key == std::string_view("rounds") && !plan.has_rounds();
    throw InputError(given->place,
                     fmt::format("the format {} has no use for '{}'{}", name_of(plan.format), key,
                                 counts_games ? "; 'games' sets its length" : ""));
  }
}

void read_games_per_opening(const Setting& section, Plan& plan) {
  Setting given;
  for (const char* key : {"repeat", "swap"}) {
    const Setting* openings = section.find("openings");
    if (openings != nullptr && openings->find(key) != nullptr) given.set(*openings->find(key));
  }
  const Options options = read_options(
      given, {whole("repeat", 1, Plan::most_games_per_opening), yes_or_no("swap", true)},
      "openings");
  plan.swap = options.flag("swap");
  const std::int64_t usual = plan.swap ? 2 : 1;
  const std::int64_t wanted = options.has("repeat") ? options.integer("repeat") : usual;
  // Elsewhere `games` may grow, so it must not decide this.
  plan.games_per_opening =
      static_cast<int>(plan.has_rounds() ? std::min(wanted, plan.games.value_or(1)) : wanted);
}

}  // namespace

OptionSpecs plan_keys() {
  return {choice("format", {format_names.begin(), format_names.end()}),
          whole("games", 1, 1'000'000'000),
          whole("seeds", 1, largest_round_robin, "1"),
          whole("rounds", 1, Plan::most_rounds),
          whole("tiebreaks", 0, 100, "3"),
          yes_or_no("reverse", false)};
}

Plan read_plan_keys(const Setting& section, const Options& options, const Setting& players) {
  const std::size_t count = players.children.size();
  Plan plan{.format = format_named(options.text("format")).value_or(Format::round_robin),
            .seeds = static_cast<int>(options.integer("seeds")),
            .rounds = options.has("rounds") ? static_cast<int>(options.integer("rounds"))
                                            : knockout_rounds(static_cast<int>(count)),
            .tiebreaks = static_cast<int>(options.integer("tiebreaks")),
            .reverse = options.flag("reverse")};
  refuse_keys_of_other_formats(section, plan);
  if (count > (plan.format == Format::gauntlet && plan.seeds == 1 ? largest_gauntlet
                                                                  : largest_round_robin)) {
    throw InputError(
        players.place,
        fmt::format("there are {} players; a round robin can have at most {}, and a gauntlet {}. "
                    "The other formats, and a gauntlet with more 'seeds', have the lower limit",
                    count, largest_round_robin, largest_gauntlet));
  }
  if (plan.seeds >= std::ssize(players.children))
    throw InputError(section.find("seeds")->place, "'seeds' must be fewer than the players");
  if (plan.has_rounds()) plan.games = 2;
  if (options.has("games")) plan.games = options.integer("games");
  read_games_per_opening(section, plan);
  return plan;
}

}  // namespace ply
