#pragma once

// A game as it stands, and how each kind of move changes that.

#include "move.hpp"
#include "stakes.hpp"

namespace backgammon {

enum class Phase : std::uint8_t {
  dice,        ///< they are to be rolled, or played
  may_double,  ///< before the roll
  doubled,     ///< the mover's opponent must take or drop
  dropped,
  conceded,
};

struct Position {
  Board board;
  Side mover = white;  ///< who is on roll, also while the opponent answers a double
  Dice dice{};
  bool opening = false;  ///< the next roll decides who moves; until then `mover` is White
  Phase phase = Phase::dice;
  Concession concession{};  ///< in that phase
  Stakes stakes{};

  static Position start(const Stakes& stakes);

  const Army& army(Side side) const { return side == mover ? board.own : board.opposing; }
  Side to_move() const { return phase == Phase::doubled ? opponent(mover) : mover; }
  bool decides_cube() const { return phase == Phase::may_double || phase == Phase::doubled; }
  bool is_to_roll() const { return !decides_cube() && !dice.rolled(); }
  bool is_borne_off() const { return board.own.has_finished() || board.opposing.has_finished(); }
  bool is_over() const { return phase >= Phase::dropped || is_borne_off(); }

  /// For a position before the roll: offers the cube, if the mover has it.
  void begin_turn() {
    const bool offers = stakes.may_double(mover) && !opening && !is_borne_off();
    phase = offers ? Phase::may_double : Phase::dice;
  }

  void add_moves(ply::MoveList& list) const;
  void play(Move move);
  /// With the cube's value in its points.
  std::optional<ply::Outcome> outcome() const {
    return is_over() ? std::optional(ending()) : std::nullopt;
  }

 private:
  ply::Outcome ending() const;
  void play_unusual(Move move);
  void hand_over();
};

/// What `loser` would lose by if the opponent had borne off now.
int grade_of_loss(const Army& loser);
/// The lowest and the highest grade by which that side can still lose.
int least_loss(const Position& position, Side loser);
int worst_loss(const Position& position, Side loser);

}  // namespace backgammon
