#pragma once

// The library Fathom, made safe from any thread. It has one set of tables for the whole process.

#include <optional>
#include <vector>

#include "position.hpp"
#include "syzygy_files.hpp"

namespace chess::fathom {

/// Adds to the tables that are open, and returns the most pieces in any of those.
int open(const SyzygyFiles& files);

/// The position's result, in the form of `tbprobe.h`, as if the last move had been a capture; none
/// if the tables lack it.
std::optional<unsigned> probe_result(const Position& position);
/// Likewise for each legal move, with its distance to a capture or a pawn's move. Slow.
std::vector<unsigned> probe_moves(const Position& position);

}  // namespace chess::fathom
