#pragma once

// What one thread's search has learnt about moves, to use in like positions.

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

/// How often a move has refuted the opponent's: anywhere, and after each of the last few moves.
template <class R>
class MoveHistory {
 public:
  explicit MoveHistory(const SearchParams& params)
      : bonus_per_ply_(params.history_bonus),
        most_bonus_(params.history_most_bonus),
        for_check_(params.history_for_check),
        for_gain_(params.history_for_gain),
        for_escape_(params.history_for_escape),
        for_exposure_(params.history_for_exposure),
        four_back_(params.history_four_back),
        by_victim_(params.history_by_victim),
        noisy_(by_victim_ ? 1 << victim_bits : 2 * history_size<R>) {}

  void forget() {
    for (std::vector<std::int16_t>* scores : {&quiet_, &noisy_, &continuations_})
      std::ranges::fill(*scores, 0);
    forget_killers();
  }
  void forget_killers() { killers_.fill(null_move); }

  /// Before anything is asked about the quiet moves of the position at `height`.
  void note_threats([[maybe_unused]] const R& position, [[maybe_unused]] int height) {
    if constexpr (HasThreats<R>) threats_[height] = position.threats();
  }

  /// `move` is about to be searched from `height`, and may be a pass.
  void follow(const R& position, Move move, int height) {
    if constexpr (HasContinuationIndex<R>) {
      rows_[height + plies_back] =
          move == null_move ? 0 : (continuation_slot(position, move) + 1) * row_size;
    }
    killers_[height + 2] = null_move;
  }

  /// A hash of the two moves that led to `height`.
  std::uint64_t last_moves(int height) const {
    return static_cast<std::uint64_t>(row_before(height, 1)) << 24 ^ row_before(height, 2);
  }

  bool is_killer(Move move, int height) const { return killers_[height] == move; }
  /// What a quiet move's place in the order owes to its checking, escaping or walking into danger.
  int for_tactics(const R& position, Move move, [[maybe_unused]] int height) const {
    const int for_check = gives_check(position, move) ? for_check_ : 0;
    if constexpr (HasThreats<R>) {
      const Exposure exposure = position.exposure(move, threats_[height]);
      return for_check +
             (exposure.before * for_escape_ - exposure.after * for_exposure_) / params_of<R>.unit;
    }
    return for_check;
  }
  int of_noisy(const R& position, Move move) const { return noisy_[noisy_slot(position, move)]; }
  int of_quiet(const R& position, Move move, int height) const {
    int score = quiet_[quiet_slot(position, move, height)];
    if constexpr (HasContinuationIndex<R>) {
      const std::int16_t* column = &continuations_[continuation_slot(position, move)];
      score += column[row_before(height, 1)] + column[row_before(height, 2)];
      if (four_back_) score += column[row_before(height, 4)] / 2;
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
        nudge<limit>(noisy_[noisy_slot(position, move)], change);
      } else if (quiet_won) {
        reward_quiet(position, move, height, change);
      }
    }
  }

  /// Names a quiet move to learn_gain(), for which its position is gone.
  int quiet_slot(const R& position, Move move, [[maybe_unused]] int height) const {
    if constexpr (HasThreats<R>) {
      const Exposure exposure = position.exposure(move, threats_[height]);
      return exposures * slot(position, move) + (exposure.before > 0 ? 2 : 0) +
             (exposure.after > 0 ? 1 : 0);
    }
    return slot(position, move);
  }

  /// A quiet move has raised its side's evaluation by `gain`.
  void learn_gain(int slot_of_move, Value gain) {
    constexpr int most = limit / 12;
    nudge<limit>(quiet_[slot_of_move],
                 std::clamp(gain * for_gain_ / params_of<R>.unit, -most, most));
  }

 private:
  using Threats = decltype(threats_in(std::declval<const R&>()));

  static constexpr int limit = 1 << 14;
  static constexpr int plies_back = 4;
  static constexpr int victim_bits = 15;
  static constexpr int exposures = HasThreats<R> ? 4 : 1;  // safe or not, before and after
  static constexpr int row_size = [] {
    if constexpr (HasContinuationSize<R>) return 2 * R::continuation_size;
    return 0;
  }();

  static int slot(const R& position, Move move) {
    return static_cast<int>(position.to_move()) * history_size<R> + history_index(position, move);
  }
  static int continuation_slot(const R& position, Move move) {
    if constexpr (HasContinuationIndex<R>) {
      return static_cast<int>(position.to_move()) * (row_size / 2) +
             position.continuation_index(move);
    }
    return slot(position, move);
  }
  // A game's hint tells its victims apart, but may be any number, so the slot is a hash.
  std::size_t noisy_slot(const R& position, Move move) const {
    if (!by_victim_) return slot(position, move);
    const auto hint = static_cast<std::uint32_t>(order_hint(position, move));
    return ((hint * 0x9e3779b9U >> (32 - victim_bits)) + continuation_slot(position, move)) %
           (1U << victim_bits);
  }
  int row_before(int height, int plies) const { return rows_[height + plies_back - plies]; }

  void reward_quiet(const R& position, Move move, int height, int change) {
    nudge<limit>(quiet_[quiet_slot(position, move, height)], change);
    if constexpr (HasContinuationIndex<R>) {
      std::int16_t* column = &continuations_[continuation_slot(position, move)];
      nudge<limit>(column[row_before(height, 1)], change);
      nudge<limit>(column[row_before(height, 2)], change);
      if (four_back_) nudge<limit>(column[row_before(height, 4)], change);
    }
  }

  int bonus_per_ply_;
  int most_bonus_;
  int for_check_;
  int for_gain_;
  int for_escape_;
  int for_exposure_;
  bool four_back_;
  bool by_victim_;
  std::vector<std::int16_t> quiet_ = std::vector<std::int16_t>(2 * exposures * history_size<R>);
  std::vector<std::int16_t> noisy_;
  // A row for each earlier move, after one for where there is none.
  std::vector<std::int16_t> continuations_ = std::vector<std::int16_t>((row_size + 1) * row_size);
  std::array<int, max_height + plies_back> rows_{};
  std::array<Threats, HasThreats<R> ? max_height : 0> threats_{};
  std::array<Move, max_height + 2> killers_{};
};

}  // namespace ply::detail
