#pragma once

#include <string>

#include "play/comment_details.hpp"

namespace ply {

/// What a batch's records hold, from `match.records`. None of it changes how a game is played.
struct RecordSettings {
  std::string event = "Plyboard batch";
  std::string site = "?";
  bool final_positions = false;  ///< are kept in a file of their own
  CommentDetails comments{};

  void serialize(auto& archive) { archive(event, site, comments); }
};

}  // namespace ply
