#pragma once

#include <functional>

#include <plyboard/detail/table_rules.hpp>

#include "tables/table_index.hpp"

namespace ply {

/// A hash of the nodes, in any order. Each placement is passed through `seen_as` first.
std::uint64_t digest_of(const detail::Expansion& expansion,
                        const std::function<Placement(const Placement&)>& seen_as = {});

/// A hash of what the rules do in a few of a table's positions, which tells if they have changed.
/// It is part of the files' format.
std::uint64_t fingerprint_of(const detail::TableRules& rules, const TableIndex& index);

}  // namespace ply
