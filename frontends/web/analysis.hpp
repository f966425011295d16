#pragma once

// The queries that search. The server cancels one by killing its helper.

#include "web/queries.hpp"

namespace ply::web {

/// Sends ever better lines for some seconds, and returns the last.
Json analyse_position(const QueryCall& call);
/// One line.
Json find_hint(const QueryCall& call);
/// Sends its opinion of each move in turn. Returns the whole `review`, and what keep_review() takes
/// as `to_keep`.
Json review_moves(const QueryCall& call);

/// What a review would say of the request's `move`.
Json judge_move(const QueryCall& call);

}  // namespace ply::web
