#include <plyboard/toolkit/levels.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include <plyboard/abilities/stakes.hpp>
#include <plyboard/toolkit/value.hpp>

namespace ply::toolkit {

namespace {

struct Level {
  double nodes;        ///< in a game of ordinary width, once plies are no longer counted
  double simulations;  ///< for a searcher that samples
  double moves;        ///< looked at: this many,
  double share;        ///< and this share of all
  double blur;
};

constexpr std::array<Level, full_strength> levels{{{500, 20, 0.7, 0.12, 1.0},
                                                   {1000, 60, 1.0, 0.125, 0.95},
                                                   {2000, 160, 1.3, 0.135, 0.9},
                                                   {3000, 350, 1.6, 0.16, 0.85},
                                                   {4500, 700, 1.9, 0.21, 0.8},
                                                   {9000, 1400, 2.1, 0.29, 0.7},
                                                   {20'000, 2600, 2.2, 0.41, 0.6},
                                                   {48'000, 4800, 2.2, 0.56, 0.5},
                                                   {120'000, 8500, 2.2, 0.73, 0.4},
                                                   {320'000, 15'000, 2.2, 0.88, 0.3}}};

Level level_at(double strength) {
  const Level& below = levels.at(static_cast<std::size_t>(strength));
  const Level& above =
      levels.at(std::min(static_cast<std::size_t>(strength) + 1, levels.size() - 1));
  const auto between = [&](double Level::* member) {
    return std::lerp(below.*member, above.*member, strength - std::floor(strength));
  };
  return {between(&Level::nodes), between(&Level::simulations), between(&Level::moves),
          between(&Level::share), between(&Level::blur)};
}

/// A game that starts wide counts as that to its end, so that a level keeps its ways.
bool is_wide(const State& state) {
  constexpr std::size_t ordinary_width = 60;
  return state.moves().size() > ordinary_width ||
         state.game().start(state.options())->moves().size() > ordinary_width;
}

template <class T>
void hold_to(std::optional<T>& limit, double most) {
  limit = std::min(limit.value_or(static_cast<T>(most)), static_cast<T>(most));
}

}  // namespace

void limit_to_level(SearchLimits& limits, int level, const State& state, Random& random) {
  limit_to_strength(limits, level, state, random);
}

void limit_to_strength(SearchLimits& limits, double level, const State& state, Random& random) {
  // Past four plies, the same depth can cost a thousand times more in one game than in another.
  constexpr int last_by_depth = 3;
  constexpr int steps = 100;
  if (level >= full_strength) return;
  const Level own = level_at(level);
  const auto moves = static_cast<double>(state.moves().size());
  if (!limits.depth) limits.simulations = static_cast<std::uint64_t>(own.simulations);
  // Nobody overlooks that the stake can be raised.
  if (!detail::is_stake_decision(state))
    limits.attention = {own.moves + own.share * moves, own.blur};
  // A beginner, and a player of a given rating, should not play the same game every time.
  if (level < 1 || level != std::floor(level)) limits.variety = std::max(limits.variety, 1);
  // With dice, a roll is one of the plies, and has many outcomes to look at.
  const bool rolls = state.game().has_chance();
  const int whole = static_cast<int>(level + static_cast<double>(random.below(steps)) / steps);
  if (!rolls && is_wide(state)) {
    // Here even the second ply is dear, so levels that went by plies would all see equally far.
    constexpr double nodes_for_a_move = 2.5;
    constexpr double growth = 2.1;
    if (whole == 0) hold_to(limits.depth, 1);
    hold_to(limits.nodes,
            nodes_for_a_move * std::clamp(moves, 60.0, 300.0) * std::pow(growth, level));
  } else if (whole <= last_by_depth) {
    hold_to(limits.depth, rolls ? whole / 2 + 1 : whole + 1);
  } else {
    hold_to(limits.nodes, own.nodes * (rolls ? 4 : 1));
  }
}

SearchLimits limits_from(const Options& options) {
  SearchLimits limits;
  if (options.has("depth")) limits.depth = options.integer("depth");
  if (options.has("nodes")) limits.nodes = options.integer("nodes");
  if (options.has("movetime"))
    limits.movetime = std::chrono::milliseconds(options.integer("movetime"));
  return limits;
}

OptionSpecs limit_options() {
  return {{.name = "depth",
           .kind = OptionKind::integer,
           .help = "plies to look ahead",
           .min = 1,
           .max = max_depth},
          {.name = "nodes",
           .kind = OptionKind::integer,
           .help = "positions to search for a move",
           .min = 1,
           .max = 1'000'000'000'000},
          {.name = "movetime",
           .kind = OptionKind::integer,
           .help = "milliseconds to think about a move"}};
}

void ensure_limited(SearchLimits& limits) {
  if (!limits.depth && !limits.nodes && !limits.movetime && !limits.clock)
    limits.movetime = std::chrono::seconds(1);
}

}  // namespace ply::toolkit
