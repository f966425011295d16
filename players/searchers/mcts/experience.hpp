#pragma once

#include <plyboard/abilities/playouts.hpp>

namespace mcts {

using ply::toolkit::PlayoutGuide;
using ply::toolkit::PlayoutMove;

/// What one thread's playouts have shown about moves wherever they are played, to steer the next
/// ones: each move's average result (MAST), and the last good reply to each, with forgetting
/// (LGRF).
class Experience {
 public:
  Experience(int draws, bool keeps_replies);

  const PlayoutGuide& guide() const { return guide_; }
  /// How much better than usual games have gone for a side that played this move.
  float merit(ply::Move move, ply::Side side) const {
    return guide_.merits[PlayoutGuide::slot_of(move, side)];
  }

  /// `result` is the first side's.
  void learn(std::span<const PlayoutMove> moves, double result);
  void forget();

 private:
  void learn_replies(std::span<const PlayoutMove> moves, ply::Side winner);

  PlayoutGuide guide_;
  bool keeps_replies_;
  double usual_result_ = 0;
};

/// The moves of one simulation from some point on, for "all moves as first" (AMAF): the guess that
/// a move which did well later would also do well now.
class LaterMoves {
 public:
  void clear();
  /// Comes before all that were added so far. Of a move that both sides make, the first counts.
  void add(PlayoutMove played) {
    const std::size_t slot = PlayoutGuide::slot_of(played.move, played.side);
    marks_[slot] = mark_;
    marks_[slot ^ 1] = 0;
  }
  bool has(ply::Move move, ply::Side side) const {
    return marks_[PlayoutGuide::slot_of(move, side)] == mark_;
  }

 private:
  // A slot counts only while it has the current mark, so that clearing costs next to nothing.
  std::vector<std::uint16_t> marks_ = std::vector<std::uint16_t>(PlayoutGuide::slots);
  std::uint16_t mark_ = 1;
};

}  // namespace mcts
