#pragma once

#include "tree.hpp"

namespace mcts {

/// The root's, and those of up to `count` other nodes that had enough visits to say something.
std::vector<ply::Finding> findings_in(Tree& tree, int count);

}  // namespace mcts
