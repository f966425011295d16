#pragma once

// What can be learnt of a table from a few of its entries.

#include <functional>

#include <plyboard/detail/table_rules.hpp>

#include "tables/table_index.hpp"

namespace ply {

struct SampleCounts {
  int tried = 0;
  int in_play = 0;  ///< positions in which the game is not over
};

/// Shows `visit`, if there is one, the positions among random entries, until `wanted` have been in
/// play or a few thousand have been tried. It is the same sample each time.
SampleCounts sample_positions(const detail::TableRules& rules, const TableIndex& index, int wanted,
                              const std::function<void(const detail::Expansion&)>& visit);

/// A count of plies towards a draw, as for the fifty-move rule.
struct GameClock {
  bool exists = false;
  std::optional<int> limit{};  ///< none if no position in play was found
};

/// Asks the rules themselves. Throws InputError for a clock that does not count every ply.
GameClock clock_of(const detail::TableRules& rules, const TableIndex& index);

}  // namespace ply
