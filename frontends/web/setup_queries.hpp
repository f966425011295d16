#pragma once

// What the set-up screens ask about games before there is a board. Each runs in a helper.

#include "web/queries.hpp"

namespace ply::web {

/// A view that shows what the game looks like.
Json sample_json(const Game& game);

/// The pieces that the editor can place, for a request with `options`. Throws InputError.
Json palette_json(const Game& game, const Setting& request);

/// What a request's `options` come to with a `position`, with edited `cells` and a `mover`, or with
/// a record. Throws InputError, as do those below.
Json start_json(const QueryCall& call);

/// The `record` of a request for a new board, and `warnings`.
Json new_record(const QueryCall& call);

/// A heading for each game.
Json games_of_file(const QueryCall& call);

/// Null, if the player is no person and can be created, for the query's board if it has one.
Json check_player(const QueryCall& call);

}  // namespace ply::web
