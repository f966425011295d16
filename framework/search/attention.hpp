#pragma once

#include <plyboard/detail/tree_search.hpp>

namespace ply::detail {

/// Puts first the moves that catch a learner's eye, and biases the search against all others.
/// `tree` must stand at `state`. `network` may be null.
void pay_attention(std::vector<RootMove>& moves, Attention attention, const State& state,
                   const Network* network, TreeSearch& tree, int unit, Random& random);

}  // namespace ply::detail
