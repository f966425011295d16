#pragma once

#include <plyboard/search/searcher.hpp>

namespace ply::toolkit {

inline constexpr int full_strength = 10;

/// Tightens `limits` to what a computer of that level, from 0 to `full_strength`, may use for one
/// move.
void limit_to_level(SearchLimits& limits, int level, const State& state, Random& random);
/// The same for a strength between two levels, such as 2.5.
void limit_to_strength(SearchLimits& limits, double level, const State& state, Random& random);

/// The limits among the options `depth`, `nodes` and `movetime`.
SearchLimits limits_from(const Options& options);
OptionSpecs limit_options();

/// With no clock and no limit, a search would never end; this gives it a second.
void ensure_limited(SearchLimits& limits);

}  // namespace ply::toolkit
