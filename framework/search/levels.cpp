#include <plyboard/toolkit/levels.hpp>

#include <algorithm>
#include <array>

#include <plyboard/toolkit/value.hpp>

namespace ply::toolkit {

namespace {

/// The move that looks best to someone who forgets that the opponent will answer.
Move greediest_move(const State& state) {
  const std::unique_ptr<State> ahead = state.clone();
  return std::ranges::max(state.moves(), {}, [&](Move move) {
    ahead->push(move);
    const std::optional<Outcome> outcome = ahead->outcome();
    const int value =
        !outcome ? ahead->evaluate().value_or(0) * (ahead->to_move() == state.to_move() ? 1 : -1)
        : !outcome->winner                   ? 0
        : outcome->winner == state.to_move() ? Score::decisive
                                             : -Score::decisive;
    ahead->pop();
    return value;
  });
}

}  // namespace

void limit_to_level(SearchLimits& limits, int level, const State& state, Random& random) {
  // Past four plies, the same depth can cost a thousand times more in one game than in another.
  constexpr int last_by_depth = 3;
  constexpr std::array<std::uint64_t, full_strength - last_by_depth - 1> nodes{
      8'000, 18'000, 40'000, 90'000, 200'000, 450'000};
  constexpr std::array<std::uint64_t, full_strength> simulations{40,   120,  400,  800,    1500,
                                                                 2500, 4000, 6500, 10'000, 15'000};
  constexpr int one_oversight_in = 4;
  // With dice, a roll is one of the plies, and has many outcomes to look at.
  const bool rolls = state.game().has_chance();
  if (level < full_strength && !limits.depth) limits.simulations = simulations.at(level);
  if (level <= last_by_depth) {
    const int depth = rolls ? level / 2 + 1 : level + 1;
    limits.depth = std::min(limits.depth.value_or(depth), depth);
  } else if (level < full_strength) {
    const std::uint64_t most = nodes.at(level - last_by_depth - 1) * (rolls ? 4 : 1);
    limits.nodes = std::min(limits.nodes.value_or(most), most);
  }
  if (level == 0 && limits.only.empty() && !state.moves().empty() && state.evaluate() &&
      random.below(one_oversight_in) == 0)
    limits.only = {greediest_move(state)};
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
