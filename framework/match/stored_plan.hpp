#pragma once

// A batch's plan and growth, as rows of the store's table `batch`.

#include "match/settings.hpp"
#include "match/standings.hpp"

namespace ply {

void write_plan(const BatchInfo& info, Identity& rows);

/// `info` has its players already. Throws InputError if the rows are damaged.
void read_plan(const Identity& rows, BatchInfo& info);

/// Each player's id in the store, by its place in the config. Ids follow the order of joining, so
/// that adding a player changes no stored game.
std::vector<int> stored_ids(const Growth& growth, std::size_t players);

}  // namespace ply
