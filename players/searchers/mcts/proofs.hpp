#pragma once

// MCTS-Solver: a node whose result is certain is not simulated again.

#include "tree.hpp"

namespace mcts {

/// Marks the node as proven, if its children now allow that. `state` is at that node.
void prove(Tree& tree, Node& node, const ply::State& state);

/// The proven child that the mover would choose; null if there is none.
const Node* best_proven(Tree& tree, const Node& node);

}  // namespace mcts
