#pragma once

// Between SGF's tree of nodes, and a record's moves, set-ups and variations.

#include <plyboard/game/sgf_tree.hpp>
#include "game/sgf_board.hpp"

namespace ply::sgf {

/// `record` has its tags already, and gains `FEN` for a start that is set up. Throws Error.
void read_moves(Tree& tree, const SgfGame& game, const State& start, RecordTree& record);

std::string write_game(const RecordTree& record, const SgfGame& game, const State& start);

inline bool sets_up(std::string_view property) {
  return property == "AB" || property == "AW" || property == "AE" || property == "PL";
}

/// Whether a value of B or W, in lower case, is a word that leaves the board as it is.
bool is_idle(const SgfGame& game, std::string_view value);

}  // namespace ply::sgf
