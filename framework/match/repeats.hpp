#pragma once

#include <array>
#include <memory>
#include <optional>

#include "match/messages.hpp"

namespace ply {

/// Finds the games that could only repeat earlier ones, and so are no evidence.
///
/// Nothing says whether an engine or a plugin is deterministic, so that is judged from the games.
/// Players that nearly always play an opening differently when it comes round again are said to
/// vary. When they do repeat a game it is by chance, and leaving it out would bias their score.
class RepeatFinder {
 public:
  struct Game {
    GameHashes hashes{};
    int half_points = 0;
    bool fault = false;
  };
  /// The two games of one opening, in schedule order. One may be missing.
  using Pair = std::array<std::optional<Game>, 2>;

  RepeatFinder();
  RepeatFinder(RepeatFinder&& other) noexcept;
  RepeatFinder& operator=(RepeatFinder&& other) noexcept;
  ~RepeatFinder();

  /// Takes a pairing's next pair, and says how many of its games could only repeat.
  int count_repeats(int pairing, const Pair& pair);

 private:
  struct History;
  std::unique_ptr<History> history_;
};

}  // namespace ply
