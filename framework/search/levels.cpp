#include "search/levels.hpp"

#include <algorithm>
#include <array>

#include <plyboard/detail/value.hpp>

namespace ply {

void limit_to_level(SearchLimits& limits, int level) {
  // Past four plies, the same depth can cost a thousand times more in one game than in another.
  constexpr std::array<int, full_strength> depths{1, 2, 3, 4, 5, 6, 8, 10, 14, 20};
  constexpr std::array<std::uint64_t, full_strength> nodes{
      0, 0, 0, 0, 50'000, 100'000, 200'000, 400'000, 800'000, 1'600'000};
  if (level >= full_strength) return;
  limits.depth = std::min(limits.depth.value_or(depths.at(level)), depths.at(level));
  if (nodes.at(level) > 0)
    limits.nodes = std::min(limits.nodes.value_or(nodes.at(level)), nodes.at(level));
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
           .max = detail::max_depth},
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

}  // namespace ply
