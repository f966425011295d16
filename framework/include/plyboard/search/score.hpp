#pragma once

#include <optional>
#include <string>

namespace ply {

/// A searcher's opinion of a position, for the side to move.
struct Score {
  int hundredths = 0;  ///< of the game's unit, such as a pawn; very large where `mate` is set
  std::optional<int> mate{};  ///< plies to a forced end: positive when winning

  static constexpr int decisive = 32000;

  static constexpr Score mate_in(int plies) {
    return {(plies > 0 ? decisive : -decisive) - plies, plies};
  }

  /// `+0.35`, or `+M5` and `-M4` with the distance in plies.
  std::string text() const;
  bool operator==(const Score&) const = default;
};

}  // namespace ply
