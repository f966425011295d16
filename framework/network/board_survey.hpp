#pragma once

#include "network/inputs.hpp"

namespace ply {

/// None for a game with features of its own, which need not be cells at all.
std::optional<detail::BoardMap> board_map_of(const GameSetup& game, const Inputs& inputs);

/// What some random games show of a game's steps.
struct MoveSurvey {
  double choices = 0;  ///< on average
  double length = 0;   ///< of a game, likewise
  /// A policy needs this. In connect four, say, the same move ends on other cells as a column
  /// fills.
  bool keep_their_cells = true;
};

MoveSurvey survey_moves(const GameSetup& game);

}  // namespace ply
