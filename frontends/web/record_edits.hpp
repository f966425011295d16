#pragma once

// The queries that change a board's record while no helper plays it. Each returns the new
// BoardSnapshot, packed, as `board`.

#include "web/queries.hpp"

namespace ply::web {

/// For the record that a change has led to. Throws InputError if that is past a limit.
Json changed_board(const QueryCall& call, const Record& record);

/// Carries out the request's `action`. It adds `at` for the node that this leads to, and says
/// whether `the_game_changed`, and not only its notes and variations.
Json edit_record(const QueryCall& call);

/// Annotates the record with the argument `to_keep`, from review_moves().
Json keep_review(const QueryCall& call);

}  // namespace ply::web
