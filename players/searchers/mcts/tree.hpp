#pragma once

#include <plyboard/toolkit/kept_tree.hpp>

namespace mcts {

/// What the simulations have shown about one position.
struct Estimate {
  double value = 0;  ///< the first side's mean result; exact once proven
  std::uint64_t visits = 0;
  /// The same over the simulations in which the mover made this move at any later time.
  float amaf = 0;
  float amaf_visits = 0;
  float prior = 0;               ///< of the move that leads here
  std::uint16_t visitors = 0;    ///< the threads whose simulations are now below here
  std::uint16_t plies = 0;       ///< once proven: to the end of the game, along the proof
  bool is_examined : 1 = false;  ///< until then, `proven` and `mid_turn` are not known
  bool proven : 1 = false;
  bool chance : 1 = false;
  bool mid_turn : 1 = false;  ///< the step that leads here has not finished its turn
  ply::Side mover = ply::Side::first;

  void take_in(double result) {
    ++visits;
    if (!proven) value += (result - value) / static_cast<double>(visits);
  }
  double value_for(ply::Side side) const { return side == ply::Side::first ? value : -value; }
  /// Once proven: from the position before the move that leads here.
  int plies_with_move() const { return plies + (mid_turn ? 0 : 1); }
};

using Tree = ply::toolkit::KeptTree<Estimate>;
using Node = Tree::Node;

/// Of two proven moves: the better result, then the faster win or the slower loss.
inline bool proves_more(const Node& one, const Node& other, ply::Side mover) {
  if (one.value != other.value) return one.value_for(mover) > other.value_for(mover);
  return one.value_for(mover) > 0 ? one.plies_with_move() < other.plies_with_move()
                                  : one.plies_with_move() > other.plies_with_move();
}

}  // namespace mcts
