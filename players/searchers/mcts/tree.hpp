#pragma once

#include "search/kept_tree.hpp"

namespace mcts {

/// What the simulations have shown about one position.
struct Estimate {
  double value = 0;  ///< the first side's mean result; exact once proven
  std::uint64_t visits = 0;
  std::uint16_t plies = 0;  ///< once proven: to the end of the game, along the proof
  bool proven : 1 = false;
  bool chance : 1 = false;
  ply::Side mover = ply::Side::first;

  double value_for(ply::Side side) const { return side == ply::Side::first ? value : -value; }
};

using Tree = ply::KeptTree<Estimate>;
using Node = Tree::Node;

/// Of two proven moves: the better result, then the faster win or the slower loss.
inline bool proves_more(const Node& one, const Node& other, ply::Side mover) {
  if (one.value != other.value) return one.value_for(mover) > other.value_for(mover);
  return one.value_for(mover) > 0 ? one.plies < other.plies : one.plies > other.plies;
}

}  // namespace mcts
