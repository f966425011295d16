#pragma once

#include <plyboard/search/searcher.hpp>

namespace ply {

/// How long to think about one move.
struct TimeBudget {
  Duration soft = Duration::max();  ///< past this, start nothing new
  Duration hard = Duration::max();  ///< past this, stop at once

  /// `expected_moves` is how many moves a clock must last where it does not say.
  static TimeBudget of(const SearchLimits& limits, int expected_moves);
};

}  // namespace ply
