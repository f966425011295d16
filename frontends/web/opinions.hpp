#pragma once

// What the computer thinks of moves, as pages get it.

#include "play/review.hpp"
#include "web/wire.hpp"

namespace ply::web {

Json opinion_json(const Opinion& opinion);

Json line_json(const State& position, const Line& line);

/// `before` is the position that the move was played from.
Json reviewed_json(const State& before, const ReviewedMove& reviewed);

/// A review that is done. `moves` are all that it found.
Json review_json(const State& game, std::span<const ReviewedMove> moves);

}  // namespace ply::web
