#pragma once

// All that the page needs to draw a game without knowing it.

#include <plyboard/game/game.hpp>

#include "web/wire.hpp"

namespace ply::web {

Json piece_json(const Piece& piece);
Json view_json(const View& view);
Json labels_json(const View& view);
/// Its notation and token, and each way to enter it.
Json move_json(const State& state, Move move);
/// Names, rules, options and art.
Json game_json(const Game& game);

/// Whether a request may set it. Nothing from a page can name a file.
bool is_offered(const OptionSpec& option);

}  // namespace ply::web
