#pragma once

#include <plyboard/detail/hash_table.hpp>
#include <plyboard/search/searcher.hpp>

namespace ply::detail {

/// Up to `count` inner nodes of the search that has just ended at `root`, taken at random from its
/// hash table. `unit` is SearchParams::unit.
std::vector<Finding> table_findings(const HashTable& table, const State& root, int unit, int count,
                                    Random& random);

}  // namespace ply::detail
