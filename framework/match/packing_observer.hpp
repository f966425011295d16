#pragma once

#include "match/packed_game.hpp"
#include "play/observer.hpp"

namespace ply {

/// Packs a game of self-play in the worker that plays it, with what its searches found.
class PackingObserver final : public Observer {
 public:
  /// The moves that `opened` has are the opening.
  PackingObserver(const GameSetup& game, const State& opened)
      : PackingObserver(game, opened.history(), rewound(opened)) {}

  void move_played(const State& before, const PlayedMove& played) override {
    if (!played.assessment || !played.assessment->score)
      return packer_.add_turn(before, played.move, {});
    packer_.add_turn(before, played.move, played.assessment->score->hundredths,
                     played.assessment->findings);
  }

  PackedGame finish(const State& end, const GameResult& result) && {
    return std::move(packer_).finish(end, !result.winner                 ? 0
                                          : result.winner == Side::first ? result.points
                                                                         : -result.points);
  }

 private:
  PackingObserver(const GameSetup& game, MoveSpan opening, const std::unique_ptr<State>& start)
      : packer_(game, *start) {
    for (const Move move : opening) {
      packer_.add_turn(*start, move, {});
      start->push(move);
    }
    packer_.end_opening();
  }

  GamePacker packer_;
};

}  // namespace ply
