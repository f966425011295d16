#pragma once

#include <plyboard/game/game.hpp>
#include <plyboard/search/score.hpp>

namespace ply::toolkit {

/// How a game is likely to end for one side. The three add up to 1.
struct Probabilities {
  double win = 0;
  double draw = 0;
  double loss = 0;
};

/// What a score promises, going by the game's `winning_lead` and `draw_percent`.
Probabilities chances_of(const Score& score, const GameInfo& game);

}  // namespace ply::toolkit
