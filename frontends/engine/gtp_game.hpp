#pragma once

#include "game/setup.hpp"
#include "protocol/dialect.hpp"

namespace ply::engine {

/// A game as GTP has it: either side may be told to move at any time, even after two passes.
class GtpGame {
 public:
  GtpGame(GameSetup setup, const protocol::Dialect& dialect)
      : setup_(std::move(setup)), dialect_(dialect), state_(setup_.start()) {}

  const State& state() const { return *state_; }
  /// The position in which `side` is to move; null if the rules cannot give it the turn.
  std::unique_ptr<State> turn_of(Side side) const;

  /// False, with nothing done, for an illegal move.
  bool play(Side side, std::string_view vertex);
  /// False if there is no move to take back.
  bool undo();

  /// Forgets all moves. Throws InputError for a position that cannot be read.
  void restart(GameSetup setup);
  /// Keeps the moves, so the options may differ only in how the game is scored.
  void rescore(const Options& options);

  /// In GTP's spelling, the cells that have a piece.
  std::vector<std::string> stones() const;
  bool is_vertex(std::string_view text) const;

 private:
  struct Entry {
    Side side;
    std::optional<Move> move;  ///< none for a pass after the end
  };

  bool give_turn(std::unique_ptr<State>& state, Side side) const;
  void replay();

  GameSetup setup_;
  const protocol::Dialect& dialect_;
  std::unique_ptr<State> state_;
  std::vector<Entry> entries_;
};

}  // namespace ply::engine
