#pragma once

// What one thread's search has learnt about moves and evaluations, to use in like positions.

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include <plyboard/detail/abilities.hpp>
#include <plyboard/detail/move_hints.hpp>
#include <plyboard/detail/value.hpp>

namespace ply::detail {

/// Adds `bonus`, with a pull towards zero that keeps the score within `limit` and lets it fade.
template <int limit>
void nudge(std::int16_t& score, int bonus) {
  score = static_cast<std::int16_t>(score + bonus - score * std::abs(bonus) / limit);
}

/// How often a move has refuted the opponent's: anywhere, and after each of the last two moves.
template <class R>
class MoveHistory {
 public:
  explicit MoveHistory(const SearchParams& params)
      : bonus_per_ply_(params.history_bonus),
        most_bonus_(params.history_most_bonus),
        for_check_(params.history_for_check) {}

  void forget() {
    for (std::vector<std::int16_t>* scores : {&quiet_, &noisy_, &continuations_})
      std::ranges::fill(*scores, 0);
    forget_killers();
  }
  void forget_killers() { killers_.fill(null_move); }

  /// `move` is about to be searched from `height`, and may be a pass.
  void follow(const R& position, Move move, int height) {
    if constexpr (HasContinuationIndex<R>) {
      rows_[height + plies_back] =
          move == null_move ? 0 : (continuation_slot(position, move) + 1) * row_size;
    }
    killers_[height + 2] = null_move;
  }

  bool is_killer(Move move, int height) const { return killers_[height] == move; }
  int for_check() const { return for_check_; }
  int of_noisy(const R& position, Move move) const { return noisy_[slot(position, move)]; }
  int of_quiet(const R& position, Move move, int height) const {
    int score = quiet_[slot(position, move)];
    if constexpr (HasContinuationIndex<R>) {
      const int column = continuation_slot(position, move);
      score += continuations_[rows_[height] + column] + continuations_[rows_[height + 1] + column];
    }
    return score;
  }

  /// The last of `tried` refuted the opponent's move, and those before it did not.
  void learn(const R& position, const MoveHints<R>& hints, MoveSpan tried, int depth, int height) {
    const bool quiet_won = !hints.is_noisy(position, tried.back());
    if (quiet_won) killers_[height] = tried.back();
    const int bonus = std::min(bonus_per_ply_ * depth - bonus_per_ply_ / 2, most_bonus_);
    for (const Move move : tried) {
      const int change = move == tried.back() ? bonus : -bonus;
      if (hints.is_noisy(position, move)) {
        nudge<limit>(noisy_[slot(position, move)], change);
      } else if (quiet_won) {
        reward_quiet(position, move, height, change);
      }
    }
  }

 private:
  static constexpr int limit = 1 << 14;
  static constexpr int plies_back = 2;
  static constexpr int row_size = [] {
    if constexpr (HasContinuationSize<R>) return 2 * R::continuation_size;
    return 0;
  }();

  static int slot(const R& position, Move move) {
    return static_cast<int>(position.to_move()) * history_size<R> + history_index(position, move);
  }
  static int continuation_slot(const R& position, Move move) {
    return static_cast<int>(position.to_move()) * (row_size / 2) +
           position.continuation_index(move);
  }

  void reward_quiet(const R& position, Move move, [[maybe_unused]] int height, int change) {
    nudge<limit>(quiet_[slot(position, move)], change);
    if constexpr (HasContinuationIndex<R>) {
      for (const int row : {rows_[height], rows_[height + 1]})
        nudge<limit>(continuations_[row + continuation_slot(position, move)], change);
    }
  }

  int bonus_per_ply_;
  int most_bonus_;
  int for_check_;
  std::vector<std::int16_t> quiet_ = std::vector<std::int16_t>(2 * history_size<R>);
  std::vector<std::int16_t> noisy_ = quiet_;
  // A row for each earlier move, after one for where there is none.
  std::vector<std::int16_t> continuations_ = std::vector<std::int16_t>((row_size + 1) * row_size);
  std::array<int, max_height + plies_back> rows_{};
  std::array<Move, max_height + 2> killers_{};
};

/// By how much searches have differed from the evaluation in positions with some part in common.
template <class R>
class CorrectionHistory {
 public:
  explicit CorrectionHistory(const SearchParams& params)
      : rate_(params.correction_rate), divisor_(params.correction_divisor) {}

  void forget() { std::ranges::fill(errors_, 0); }

  Value correct([[maybe_unused]] const R& position, Value evaluation) const {
    if constexpr (HasPartialHashes<R>) {
      int total = 0;
      for (const std::size_t slot : slots(position)) total += errors_[slot];
      return evaluation + total * params_of<R>.unit / (100 * divisor_);
    }
    return evaluation;
  }

  void learn([[maybe_unused]] const R& position, [[maybe_unused]] Value error,
             [[maybe_unused]] int depth) {
    if constexpr (HasPartialHashes<R>) {
      const int bonus =
          std::clamp(error * 100 / params_of<R>.unit * depth / rate_, -limit / 4, limit / 4);
      for (const std::size_t slot : slots(position)) nudge<limit>(errors_[slot], bonus);
    }
  }

 private:
  static constexpr int limit = 1024;
  static constexpr int index_bits = 14;
  static constexpr std::size_t parts = std::tuple_size_v<PartialHashes>;

  static std::array<std::size_t, parts> slots(const R& position) {
    const PartialHashes hashes = position.partial_hashes();
    std::array<std::size_t, parts> found{};
    for (std::size_t part = 0; part < parts; ++part) {
      const std::size_t table = 2 * part + static_cast<std::size_t>(position.to_move());
      found[part] = table << index_bits | (hashes[part] * 0x9e3779b97f4a7c15) >> (64 - index_bits);
    }
    return found;
  }

  int rate_;
  int divisor_;
  std::vector<std::int16_t> errors_ =
      std::vector<std::int16_t>(HasPartialHashes<R> ? 2 * parts << index_bits : 0);
};

}  // namespace ply::detail
