#pragma once

#include "play/player_setup.hpp"
#include "record/book.hpp"

namespace ply {

/// Names the opening of a game by its players' books, or else by the game's default one.
class OpeningNamer {
 public:
  /// Throws InputError for a book that cannot be read.
  OpeningNamer(const GameSetup& game, const PerSide<PlayerSetup>& players);

  /// Null if no book names any position of the game so far.
  const OpeningName* opening_of(const State& state) const;

 private:
  std::vector<std::unique_ptr<Book>> books_;
};

}  // namespace ply
