#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include <plyboard/detail/value.hpp>
#include <plyboard/game/move.hpp>
#include <plyboard/game/outcome.hpp>

namespace ply::detail {

/// The hashes of the game so far and of the line being searched.
class RepetitionPath {
 public:
  template <class R>
  void set_game(std::span<const R> positions) {
    keys_.clear();
    for (const R& position : positions) keys_.push_back(position.hash());
    root_ = static_cast<int>(positions.size()) - 1;
    keys_.resize(keys_.size() + max_height);
  }

  void visit(int height, std::uint64_t key) { keys_[root_ + height] = key; }

  /// Whether the position at `height` has come up often enough to end the game. With `eager`, one
  /// return inside the searched line is enough: whoever chose it once can choose it again.
  bool ends_game(int height, const Repetition& rule, bool eager) const {
    const int here = root_ + height;
    int times = 1;
    for (int earlier = here - 1; earlier >= std::max(0, here - rule.window); --earlier) {
      if (keys_[earlier] != keys_[here]) continue;
      if (++times >= rule.times || (eager && earlier > root_)) return true;
    }
    return false;
  }

 private:
  std::vector<std::uint64_t> keys_;
  int root_ = 0;
};

/// The best line found from each height.
class BestLines {
 public:
  void clear(int height) { lengths_[height] = 0; }

  /// The line from `height` becomes `move` followed by the line from the next height.
  void extend(int height, Move move) {
    lines_[height][0] = move;
    std::ranges::copy(from(height + 1), lines_[height].begin() + 1);
    lengths_[height] = lengths_[height + 1] + 1;
  }

  MoveSpan from(int height) const { return {lines_[height].data(), lengths_[height]}; }

 private:
  std::array<std::array<Move, max_height>, max_height + 1> lines_{};
  std::array<std::size_t, max_height + 1> lengths_{};
};

}  // namespace ply::detail
