#pragma once

// The moves of Go that a playout chooses among. It answers an atari, and never fills its own eye.

#include <plyboard/board.hpp>

template <class Position>
class PlayoutChoices {
  using Cells = typename Position::Cells;

 public:
  explicit PlayoutChoices(const Position& position)
      : go_(position), own_(position.own()), enemy_(position.enemy()), empty_(position.empty()) {}

  /// The points that capture the stone just played, or save a group that it has put in atari.
  Cells urgent_after(const Cells& stone) const {
    Cells urgent = last_liberty(stone & enemy_, enemy_);
    for (Cells threatened = go_.adjacent(stone) & own_; threatened;) {
      const Cells one = Cells::of(threatened.first());
      threatened -= one;
      const Cells escape = last_liberty(one, own_);
      if (escape && !last_liberty(escape, own_ | escape, escape)) urgent |= escape;
    }
    return urgent;
  }

  /// Empty points that the mover's stones surround, with too few enemies on the diagonals to cut
  /// those apart: at most one, and none at the edge.
  Cells eyes() const {
    const Cells surrounded = empty_ - go_.adjacent(empty_ | enemy_);
    if (!surrounded) return {};
    const Cells all = go_.all();
    Cells once = all - (go_.shift(all, {1, 1}) & go_.shift(all, {-1, -1}));
    Cells twice;
    for (const Cells& corner : {go_.shift(enemy_, {1, 1}), go_.shift(enemy_, {1, -1}),
                                go_.shift(enemy_, {-1, 1}), go_.shift(enemy_, {-1, -1})}) {
      twice |= once & corner;
      once |= corner;
    }
    return surrounded - twice;
  }

 private:
  /// Of the group that `stone` is in, with `filled` taken. None if it has more than one.
  Cells last_liberty(const Cells& stone, const Cells& colour, const Cells& filled = {}) const {
    Cells liberties;
    Cells chain = stone;
    for (Cells rim = stone; rim; chain |= rim) {
      const Cells around = go_.adjacent(rim);
      liberties |= (around & empty_) - filled;
      if (liberties.count() > 1) return {};
      rim = (around & colour) - chain;
    }
    return liberties ? liberties : filled;
  }

  const Position& go_;
  Cells own_;
  Cells enemy_;
  Cells empty_;
};
