#pragma once

#include <plyboard/detail/hash_table.hpp>
#include <plyboard/detail/histories.hpp>
#include <plyboard/detail/network_evaluator.hpp>

namespace ply::detail {

/// Moves handed out best first. Sorts lazily, as most nodes need only one or two.
class RankedMoves {
 public:
  RankedMoves() : ranks_(256) { list.room_for(ranks_.size()); }

  /// Ranks the moves from `first` on.
  template <class Rank>
  void rank_by(const Rank& rank, std::size_t first = 0) {
    if (ranks_.size() < list.size()) ranks_.resize(list.size() * 2);
    for (std::size_t i = first; i < list.size(); ++i) ranks_[i] = rank(list[i]);
  }

  /// For each move, from the first.
  void add_to_ranks(std::span<const int> merits, int weight, int unit) {
    for (std::size_t i = 0; i < merits.size(); ++i)
      ranks_[i] += static_cast<int>(std::int64_t{merits[i]} * weight / unit);
  }

  template <class Bonus>
  void add_to_ranks_from(std::size_t first, const Bonus& bonus) {
    for (std::size_t i = first; i < list.size(); ++i) ranks_[i] += bonus(list[i]);
  }

  /// Of the moves from `first` on, drops those that are not wanted.
  template <class Wanted>
  void keep_from(std::size_t first, const Wanted& is_wanted) {
    std::size_t kept = first;
    for (std::size_t i = first; i < list.size(); ++i) {
      if (!is_wanted(list[i])) continue;
      list[kept] = list[i];
      ranks_[kept++] = ranks_[i];
    }
    list.commit(list.begin() + kept);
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

  int rank_of(std::size_t index) const { return ranks_[index]; }

  MoveList list;

 private:
  std::vector<int> ranks_;
};

/// The lists of the node at one height, kept for their storage.
struct NodeMoves {
  RankedMoves ranked;
  MoveList losing;  ///< noisy moves that lose an exchange
  MoveList tried;
};

/// A node's moves in the order: the table's, noisy ones that hold their own, the killer, quiet ones
/// by history, the rest. Where the game can, each kind is generated only once it is wanted.
template <class R>
class MovePicker {
 public:
  MovePicker(const R& position, NodeMoves& moves, const MoveHints<R>& hints,
             const MoveHistory<R>& history, HashEntry entry, int height)
      : position_(position),
        moves_(moves),
        hints_(hints),
        history_(history),
        entry_(entry),
        height_(height) {
    moves.ranked.list.clear();
    moves.losing.clear();
    moves.tried.clear();
  }

  /// Has a network's policy order the moves, in a game that generates them all at once. `weight` is
  /// SearchParams::policy_weight.
  void consult(NetworkEvaluator* policy, int weight) {
    policy_ = policy;
    policy_weight_ = weight;
  }

  /// False once there are no more. An optional would be copied through memory, at a cost of 7% of a
  /// fast game's search.
  bool next(Move& move) {
    if constexpr (HasQuietMoves<R>) {
      return next_by_stage(move);
    } else {
      if (std::exchange(stage_, Stage::quiet) == Stage::table) generate_all();
      if (policy_ != nullptr && (next_ > 0 || !entry_.has_move)) rank_by_policy();
      return next_ranked(move);
    }
  }

  /// Moves up those not yet handed out, by `weight` in history scores for each `unit` of their
  /// value. For a game that generates them all at once.
  template <class ValueOf>
  void favour_later_moves(int weight, int unit, const ValueOf& value_of) {
    constexpr std::int64_t most = noisy_rank / 4;
    if (std::exchange(stage_, Stage::quiet) == Stage::table) generate_all();
    if (later_moves().size() < 2) return;
    moves_.ranked.add_to_ranks_from(next_, [&](Move move) {
      return static_cast<int>(
          std::clamp(std::int64_t{value_of(move)} * weight / unit, -most, most));
    });
  }

  void skip_quiets() {
    if (!std::exchange(skips_quiets_, true) && !HasQuietMoves<R>)
      moves_.ranked.keep_from(next_,
                              [this](Move move) { return hints_.is_noisy(position_, move); });
  }
  /// Those that have been generated and not yet handed out, in no order.
  MoveSpan later_moves() const {
    return HasQuietMoves<R> ? MoveSpan() : MoveSpan(moves_.ranked.list).subspan(next_);
  }
  bool is_table_move(Move move) const {
    return entry_.has_move && entry_.move == fingerprint(move);
  }
  /// Known only where all moves are generated at once.
  bool has_only_one() const {
    return !HasQuietMoves<R> && !skips_quiets_ && moves_.ranked.list.size() == 1;
  }

 private:
  enum class Stage { table, before_noisy, noisy, quiet, losing };

  static constexpr int table_rank = 1 << 30;
  static constexpr int noisy_rank = 1 << 28;
  static constexpr int killer_rank = 1 << 16;

  bool next_by_stage(Move& move) {
    switch (stage_) {
      case Stage::table:
        stage_ = Stage::before_noisy;
        move = {entry_.move};
        if (entry_.has_move && position_.is_legal(move)) return true;
        [[fallthrough]];
      case Stage::before_noisy:
        position_.noisy_moves(moves_.ranked.list);
        moves_.ranked.rank_by([this](Move noisy) { return rank_noisy(noisy); });
        stage_ = Stage::noisy;
        [[fallthrough]];
      case Stage::noisy:
        if (next_sound_noisy(move)) return true;
        if (!skips_quiets_) position_.quiet_moves(moves_.ranked.list);
        moves_.ranked.rank_by([this](Move quiet) { return rank_quiet(quiet); }, next_);
        stage_ = Stage::quiet;
        [[fallthrough]];
      case Stage::quiet:
        while (!skips_quiets_ && next_ranked(move)) {
          if (move.bits != entry_.move || !entry_.has_move) return true;
        }
        stage_ = Stage::losing;
        next_ = 0;
        [[fallthrough]];
      default:
        if (next_ == moves_.losing.size()) return false;
        move = moves_.losing[next_++];
        return true;
    }
  }

  bool next_sound_noisy(Move& move) {
    while (next_ranked(move)) {
      if (move.bits == entry_.move && entry_.has_move) continue;
      if (exchange_reaches(position_, move, 0)) return true;
      moves_.losing.add(move);
    }
    return false;
  }

  bool next_ranked(Move& move) {
    if (next_ == moves_.ranked.list.size()) return false;
    move = moves_.ranked.pick(next_++);
    return true;
  }

  void generate_all() {
    position_.moves(moves_.ranked.list);
    moves_.ranked.rank_by([this](Move move) {
      if (is_table_move(move)) return table_rank;
      if (!hints_.is_noisy(position_, move)) return order_hint(position_, move) + rank_quiet(move);
      return rank_noisy(move) + (exchange_reaches(position_, move, 0) ? noisy_rank : -noisy_rank);
    });
  }

  // Not before it is needed: the table's move is often the only one that is tried.
  void rank_by_policy() {
    moves_.ranked.add_to_ranks(
        std::exchange(policy_, nullptr)->merits(position_, moves_.ranked.list), policy_weight_,
        NetworkEvaluator::merit_unit);
  }

  // History can outweigh about 100 of the game's hint.
  int rank_noisy(Move move) const {
    return 16 * hints_.noisy_order(position_, move) + history_.of_noisy(position_, move) / 8;
  }
  int rank_quiet(Move move) const {
    if (history_.is_killer(move, height_)) return killer_rank;
    return history_.of_quiet(position_, move, height_) +
           history_.for_tactics(position_, move, height_);
  }

  const R& position_;
  NodeMoves& moves_;
  const MoveHints<R>& hints_;
  const MoveHistory<R>& history_;
  HashEntry entry_;
  int height_;
  Stage stage_ = Stage::table;
  std::size_t next_ = 0;
  bool skips_quiets_ = false;
  NetworkEvaluator* policy_ = nullptr;
  int policy_weight_ = 0;
};

}  // namespace ply::detail
