#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include <plyboard/detail/defaults.hpp>
#include <plyboard/detail/hash_table.hpp>

namespace ply::detail {

/// The moves of one node, handed out best first. Sorts lazily, as most nodes need only one or two.
class RankedMoves {
 public:
  RankedMoves() : ranks_(256) { list.room_for(ranks_.size()); }

  template <class Rank>
  void rank_by(const Rank& rank) {
    if (ranks_.size() < list.size()) ranks_.resize(list.size() * 2);
    for (std::size_t i = 0; i < list.size(); ++i) ranks_[i] = rank(list[i]);
  }

  /// Brings the best of the moves from `index` on to `index`, and returns it.
  Move pick(std::size_t index) {
    std::size_t best = index;
    int best_rank = ranks_[index];
    for (std::size_t i = index + 1; i < list.size(); ++i) {
      if (ranks_[i] > best_rank) best = i, best_rank = ranks_[i];
    }
    std::swap(list[index], list[best]);
    std::swap(ranks_[index], ranks_[best]);
    return list[index];
  }

  MoveList list;

 private:
  std::vector<int> ranks_;
};

/// Ranks moves: the table's move, winning captures, killers, quiet moves by history, the rest.
template <class R>
class MoveOrdering {
 public:
  void forget() {
    std::ranges::fill(history_, 0);
    forget_killers();
  }
  void forget_killers() { killers_.fill({}); }

  int rank(const R& position, Move move, HashEntry entry, int height) const {
    if (entry.has_move && entry.move == fingerprint(move)) return table_rank;
    const int hint = order_hint(position, move);
    if (is_noisy(position, move)) {
      return hint + (loses_exchange(position, move) ? -noisy_rank : noisy_rank);
    }
    if (killers_[height] == move) return hint + killer_rank;
    return hint + history_[slot(position, move)];
  }

  /// The last of `tried` refuted the opponent's move, and those before it did not.
  void learn(const R& position, MoveSpan tried, int depth, int height) {
    if (is_noisy(position, tried.back())) return;
    killers_[height] = tried.back();
    const int bonus = std::min(16 * depth * depth, history_limit / 8);
    for (const Move move : tried) {
      if (is_noisy(position, move)) continue;
      int& history = history_[slot(position, move)];
      // The pull towards zero keeps the value within the limit and lets old lessons fade.
      history += (move == tried.back() ? bonus : -bonus) - history * bonus / history_limit;
    }
  }

 private:
  static constexpr int table_rank = 1 << 30;
  static constexpr int noisy_rank = 1 << 28;
  static constexpr int killer_rank = 1 << 15;
  static constexpr int history_limit = 1 << 14;

  static std::size_t slot(const R& position, Move move) {
    return static_cast<std::size_t>(position.to_move()) * history_size<R> +
           history_index(position, move);
  }

  std::vector<int> history_ = std::vector<int>(2 * history_size<R>);
  std::array<std::optional<Move>, max_height> killers_{};
};

}  // namespace ply::detail
