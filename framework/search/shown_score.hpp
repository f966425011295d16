#pragma once

#include <plyboard/game/game.hpp>
#include <plyboard/search/score.hpp>

namespace ply {

/// As Score::text(), but with a forced end counted as the game's players count it.
inline std::string shown_score(Score score, const GameInfo& game) {
  if (score.mate && game.counts_mates_in_moves)
    score.mate = (*score.mate + (*score.mate > 0 ? 1 : -1)) / 2;
  return score.text();
}

}  // namespace ply
