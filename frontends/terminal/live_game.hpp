#pragma once

#include "play/player_setup.hpp"
#include "record/book.hpp"
#include "record/replay.hpp"
#include "record/saved_game.hpp"
#include "terminal/output.hpp"

namespace ply::terminal {

/// One game, ready to be played on a terminal or through a pipe.
struct LiveGame {
  GameSetup setup{};
  std::unique_ptr<State> state{};
  Record record{};  ///< of the moves already played
  PerSide<PlayerSetup> players{};
  Clocks clocks{};  ///< those that are already running
  std::uint64_t seed = 0;
  std::optional<SavedGame> file{};
  std::optional<OpeningName> opening{};  ///< once it has been played
};

/// Plays `game` until it ends or is stopped, and saves it if it has a file or was interrupted.
/// With a null `out`, nothing is shown unless a person plays; then it goes to standard error.
GameResult play_live(LiveGame& game, Output* out, const Searchers& searchers, Logger& log,
                     const std::stop_token& stop);

}  // namespace ply::terminal
