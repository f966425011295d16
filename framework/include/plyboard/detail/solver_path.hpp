#pragma once

#include <plyboard/detail/search_path.hpp>
#include <plyboard/detail/solver.hpp>

namespace ply::detail {

/// The rules that look back, as the solver needs them: exact, yet with proofs that hold by
/// whichever line a position is reached. A fastest win never returns to a position, so where it
/// takes two returns to draw, only the game before the search can bring that about, and the line
/// searched does not matter. Under any other rule it does, and becomes part of the key.
template <class R>
class SolverPath {
 public:
  void set_game(std::span<const R* const> game) {
    path_.set_game(game, longest_proof);
    played_ = game.size();
  }

  /// For a position between turns. Returns the result if it ends the game by repetition.
  std::optional<Outcome> visit(int ply, const R& position) {
    path_.visit(ply, position);
    if constexpr (HasRepetition<R>) {
      const Repetition rule = position.repetition();
      if (line_matters(rule)) return path_.outcome(ply, rule, false);
      if (1 + std::ranges::count(within_reach(ply, rule), path_.hashes(ply).back()) >= rule.times)
        return rule.outcome;
    }
    return std::nullopt;
  }

  /// The position's hash, and all else that its future depends on.
  std::uint64_t key(int ply, const R& position) const {
    std::uint64_t key = position.hash();
    if constexpr (HasRepetition<R>) {
      const Repetition rule = position.repetition();
      // The window also stands for the game's count of moves without progress, which no hash
      // covers.
      std::uint64_t past = rule.window;
      // In mid-turn, the position at `ply` is itself an earlier one.
      const int here = is_mid_turn(position) ? ply + 1 : ply;
      for (const std::uint64_t earlier : within_reach(here, rule)) past = mix(past, earlier);
      key = mix(key, past);
    }
    if constexpr (HasSuperko<R>) {
      for (const std::uint64_t seen : path_.seen(ply)) key += mix(seen, 0);
    }
    return key;
  }

  /// Whether one more visit to a position before `root` would end the game.
  bool is_near_repetition([[maybe_unused]] const R& root) const {
    if constexpr (HasRepetition<R>) {
      const Repetition rule = root.repetition();
      const std::span<const std::uint64_t> earlier = within_reach(0, rule);
      return std::ranges::any_of(earlier, [&](std::uint64_t key) {
        return key != root.hash() && 1 + std::ranges::count(earlier, key) >= rule.times;
      });
    }
    return false;
  }

  SeenKeys seen(int ply) const { return path_.seen(ply); }

 private:
  static bool line_matters(const Repetition& rule) {
    return HasCycleRule<R> || rule.outcome.winner || rule.times < 3;
  }

  /// The hashes before `ply` that count towards a repetition there.
  std::span<const std::uint64_t> within_reach(int ply, const Repetition& rule) const {
    const std::span<const std::uint64_t> before = path_.hashes(ply - 1);
    const std::size_t end = line_matters(rule) ? before.size() : std::min(before.size(), played_);
    const std::size_t first = before.size() - std::min<std::size_t>(before.size(), rule.window);
    return before.subspan(std::min(first, end), end - std::min(first, end));
  }

  SearchPath<R> path_;
  std::size_t played_ = 0;  // positions up to the root
};

}  // namespace ply::detail
