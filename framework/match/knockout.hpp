#pragma once

#include "match/round.hpp"

namespace ply {

int knockout_rounds(int players);

/// Who goes through from a match that is over: the higher score, and on a tie the higher seed.
int winner_of(const Encounter& match);

/// The round after `rounds`, from the top of the bracket down. The highest seeds get the first
/// round's byes, and meet as late as they can.
Round pair_knockout(int players, std::span<const Round> rounds, const SideBalance& sides);

/// All players, by how far they have come and then by seed.
std::vector<int> knockout_ranking(int players, std::span<const Round> rounds, bool is_over);

}  // namespace ply
