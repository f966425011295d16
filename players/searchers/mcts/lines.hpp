#pragma once

#include "tree.hpp"

namespace mcts {

/// The lines of the best `count` of these children of the root, best first.
std::vector<ply::Line> best_lines(Tree& tree, std::span<const Node> candidates, std::size_t count,
                                  const ply::State& root);

}  // namespace mcts
