#pragma once

// SGF's information about a game, as the tags of a record.

#include <plyboard/game/game.hpp>
#include <plyboard/game/sgf.hpp>

#include <plyboard/game/sgf_tree.hpp>

namespace ply::sgf {

const Tag* find_tag(const RecordTree& record, std::string_view name);
/// Does nothing if the record has that tag.
void add_tag(RecordTree& record, std::string_view name, std::string_view value, std::int64_t line);

/// Moves it from the tree's main line to the record, and returns the game's start. Throws Error.
std::unique_ptr<State> take_tags(Tree& tree, const SgfGame& sgf, const Game& game,
                                 RecordTree& record);

/// The root, but for its set-up and notes. Tags that SGF has no property for go in `XT`.
Node root_of(const RecordTree& record, const SgfGame& sgf, const State& start);

/// Whether the property decides how the moves are read or scored, so that only root_of() gives it.
bool governs_the_game(std::string_view property, const SgfGame& sgf);

}  // namespace ply::sgf
