#pragma once

#include <string>

namespace ply {

/// What a batch's records hold, from `match.records`. None of it changes how a game is played.
struct RecordSettings {
  std::string event = "Plyboard batch";
  std::string site = "?";
  bool final_positions = false;  ///< are kept in a file of their own

  void serialize(auto& archive) { archive(event, site); }
};

}  // namespace ply
