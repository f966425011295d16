#pragma once

#include <plyboard/game/move.hpp>
#include <plyboard/game/view.hpp>

namespace ply::detail {

/// The cells of the view at which a move starts and ends. A placement has no start, and a pass has
/// neither.
struct MoveEnds {
  static constexpr int nowhere = -1;

  int from = nowhere;
  int to = nowhere;

  bool operator==(const MoveEnds&) const = default;
};

/// Nowhere if a cell lies outside a view of that many.
MoveEnds ends_of(const Paths& paths, int cells);

/// Remembers each move's ends, as its paths are as slow to ask for as a view.
class MoveEndsCache {
 public:
  /// Forgets all. For a view of that many cells; with 0 it takes no memory, and cannot be asked.
  void reset(int cells) {
    cells_ = cells;
    known_.assign(cells > 0 ? std::size_t{1} << slot_bits : 0, {});
  }

  /// `position` is a rules type or a State.
  template <class R>
  MoveEnds of(const R& position, Move move) {
    Known& known = known_[slot_of(move, position.to_move())];
    if (known.move != move) [[unlikely]]
      known = {move, ends_of(position.paths(move), cells_)};
    return known.ends;
  }

 private:
  static constexpr int slot_bits = 13;

  struct Known {
    Move move = null_move;
    MoveEnds ends{};
  };

  static std::size_t slot_of(Move move, Side mover) {
    const std::size_t slot = (move.bits * 0x9e3779b97f4a7c15) >> (64 - slot_bits);
    return (slot & ~std::size_t{1}) | static_cast<std::size_t>(mover);
  }

  int cells_ = 0;
  std::vector<Known> known_;
};

}  // namespace ply::detail
