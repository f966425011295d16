#pragma once

// From the nodes of a record's tree to positions. A request names a node by `at`: the moves that
// lead to it, as the record spells them.

#include "game/setup.hpp"
#include "record/move_tree.hpp"

namespace ply::web {

/// Throws InputError if the tree has no such line.
int node_at(const MoveTree& tree, std::span<const std::string> at);
std::vector<std::string> moves_to(const MoveTree& tree, int node);

/// None for a set-up, and for a move of a variation that cannot be played.
std::optional<Move> move_of(const RecordMove& entry, State& state);

/// Plays a move that move_of() gave, or else the entry's set-up. Null if it is neither.
std::unique_ptr<State> advanced(std::unique_ptr<State> state, const RecordMove& entry,
                                std::optional<Move> move, const GameSetup& setup);

/// Throws InputError if a move on the way cannot be played.
std::unique_ptr<State> state_at(const MoveTree& tree, int node, const GameSetup& setup);

}  // namespace ply::web
