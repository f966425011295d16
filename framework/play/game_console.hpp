#pragma once

#include <plyboard/play/console.hpp>

#include "game/partial_turn.hpp"

namespace ply {

/// A console that offers a person more than the public one does.
class GameConsole : public Console {
 public:
  /// Draws the board as it stands in a turn that is only begun, until the next call or move.
  virtual void show_steps(const PartialTurn& turn) = 0;
  /// The moves so far, numbered as a record has them.
  virtual std::string history() const = 0;
  /// Has the loop undo the latest take-back. That stops the turn which is being asked for.
  virtual void redo(Side side) = 0;
  /// Of the computer that plays `side`. Both throw InputError if its player has no levels.
  virtual int level(Side side) const = 0;
  virtual void set_level(Side side, int level) = 0;
};

}  // namespace ply
