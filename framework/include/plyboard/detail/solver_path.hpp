#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <plyboard/base/random.hpp>
#include <plyboard/detail/solver.hpp>

namespace ply::detail {

/// Repetition as the solver needs it: exact, yet with proofs that hold by whichever line a position
/// is reached. A fastest win never returns to a position, so where it takes two returns to draw,
/// only the game before the search can bring that about, and the line searched does not matter.
/// Under any other rule it does, and becomes part of the key.
class SolverPath {
 public:
  struct Visit {
    bool ends_game = false;
    std::uint64_t key = 0;  ///< the hash, and all else that the future depends on
  };

  template <class R>
  void set_game(std::span<const R> positions) {
    hashes_.clear();
    for (const R& position : positions) hashes_.push_back(position.hash());
    root_ = static_cast<int>(positions.size()) - 1;
    hashes_.resize(hashes_.size() + longest_proof);
  }

  Visit visit(int height, std::uint64_t hash, const Repetition& rule) {
    const int here = root_ + height;
    hashes_[here] = hash;
    const bool line_matters = rule.outcome.winner || rule.times < 3;
    const int end = line_matters ? here : std::min(here, root_ + 1);
    int times = 1;
    // The window also stands for the game's count of moves without progress, which no hash covers.
    std::uint64_t past = rule.window;
    for (int earlier = std::max(0, here - rule.window); earlier < end; ++earlier) {
      if (hashes_[earlier] == hash) ++times;
      past = mix(past, hashes_[earlier]);
    }
    return {times >= rule.times, mix(hash, past)};
  }

 private:
  std::vector<std::uint64_t> hashes_;
  int root_ = 0;
};

}  // namespace ply::detail
