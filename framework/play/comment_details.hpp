#pragma once

namespace ply {

/// What a move's comment gives besides its score, depth and time, where the player has told it.
struct CommentDetails {
  bool nodes = false;
  bool selective_depth = false;
  bool speed = false;

  void serialize(auto& archive) { archive(nodes, selective_depth, speed); }
};

}  // namespace ply
