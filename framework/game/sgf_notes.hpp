#pragma once

// What a node says besides its move, as the notes of a record. Each line of a comment is a note. A
// property that has no other form is kept in one such as `[%sgf TR[dd]]`, and `[%sgf ;]` starts a
// node that has no move.

#include <plyboard/game/sgf_tree.hpp>

namespace ply::sgf {

/// `mover` has made the node's move, if it has one.
void add_notes(Node node, std::optional<Side> mover, std::vector<Note>& notes);
/// The same for a node that follows the one that `notes` are about.
void add_notes_of_next_node(Node node, std::vector<Note>& notes);

/// Adds them to the last of `nodes`, which may be none, and to any that they start. A kept property
/// that is not `allowed` stays the text of a comment.
void add_properties(const std::vector<Note>& notes, std::optional<Side> mover,
                    const std::function<bool(const Property&)>& allowed, std::vector<Node>& nodes);

}  // namespace ply::sgf
