#pragma once

#include <plyboard/detail/solver_base.hpp>
#include <plyboard/detail/tablebases.hpp>

namespace ply::detail {

/// A depth-first proof or refutation that the attacker wins within a budget of plies. Distances are
/// bounds as in Solver::Answer, and mean nothing once the search has stopped.
template <class R>
class WinSearch : public SolverBase<R> {
  using Base = SolverBase<R>;

 protected:
  using Base::shared, Base::stopped, typename Base::Level;

 public:
  using Answer = Solver::Answer;
  using Base::Base;

  std::optional<Answer> wins_within(Side attacker, Distance budget) final {
    this->begin_question();
    attacker_ = attacker;
    salt_ = mix(static_cast<int>(attacker), shared.takes_table_wins ? 1 : 0);
    const auto search_from = [&](const R& position, int height) {
      const Node node{position, budget, height, 0, this->level_at(height)};
      if (!generate(node)) throw std::logic_error("a turn was begun that cannot be finished");
      return search_moves(node, 0, {});
    };
    Answer answer = search_from(*this->root, 0);
    answer.move = this->finish_turn(answer.move, [&](const R& position, int height) {
      return search_from(position, height).move;
    });
    return stopped ? std::nullopt : std::optional(answer);
  }

 private:
  // With less to search than this, looking up every move costs more than it saves.
  static constexpr Distance least_budget_to_look_ahead = 6;
  // Beside twice the game's order_hint(): what the network and the history count for.
  static constexpr int network_percent = 800;
  static constexpr int history_per_rank = 4;
  static constexpr Distance unknown = -1;  // an optional would go through memory

  struct Node {
    const R& position;
    Distance budget;
    int height;  // moves from the root
    int ply;     // whole turns from the root
    Level& level;
  };

  Distance search(const Node& node) {
    this->count_node();
    if (!is_mid_turn(node.position)) {
      if (const Distance known = without_search(node); known != unknown) return known;
    }
    if (!generate(node)) return at_end(no_moves(node.position));
    // Waiting for the table's memory takes longer than playing a forced move.
    if (node.level.moves.list.size() == 1) return search_move(node, node.level.moves.list[0]);
    return search_with_table(node, this->key_at(node.position, node.ply) ^ salt_);
  }

  Distance without_search(const Node& node) {
    if constexpr (Base::can_look_ahead) shared.table.prefetch(node.position.hash() ^ salt_);
    if (const std::optional<Outcome> outcome = this->outcome_at(node.position, node.ply))
      return at_end(*outcome);
    if (shared.tablebases != nullptr) [[unlikely]] {
      if (const Distance known = by_endgame_tables(node.position); known != unknown) return known;
    }
    const Distance soonest = soonest_win(node.position, attacker_);
    // A win in the tables may come sooner than the end of the game.
    if (soonest == never || (soonest > node.budget && !shared.takes_table_wins)) return soonest;
    if (node.budget > 0) return unknown;
    return generate(node) ? 1 : at_end(no_moves(node.position));
  }

  [[gnu::noinline]] Distance by_endgame_tables(const R& position) {
    const std::optional<Prospect> known = shared.tablebases->probe(position);
    if (!known) return unknown;
    if (known != (position.to_move() == attacker_ ? Prospect::win : Prospect::loss)) return never;
    if (!shared.takes_table_wins) return unknown;
    shared.took_table_win.store(true, std::memory_order_relaxed);
    return 0;
  }

  static Distance soonest_win([[maybe_unused]] const R& position, [[maybe_unused]] Side side) {
    if constexpr (HasCanWin<R>) {
      if (!position.can_win(side)) return never;
    }
    if constexpr (HasSoonestWin<R>) {
      const std::optional<int> soonest = position.soonest_win(side);
      return soonest ? std::clamp(*soonest, 0, never - 1) : never;
    }
    return 0;
  }

  Distance search_with_table(const Node& node, std::uint64_t key) {
    Proof proof = shared.table.find(key);
    if (proof.at_most <= node.budget) return proof.at_most;
    if (proof.at_least > node.budget) return proof.at_least;

    const std::uint64_t nodes_before = this->node_count;
    const Answer answer = search_moves(node, key, proof);
    if (stopped) return never;
    (answer.distance <= node.budget ? proof.at_most : proof.at_least) = answer.distance;
    this->remember(key, proof, suits_mover(node, answer.distance) ? &answer.move : nullptr,
                   node.level, nodes_before);
    return answer.distance;
  }

  Answer search_moves(const Node& node, std::uint64_t key, Proof known) {
    Level& level = node.level;
    if (level.moves.list.size() > 1) {
      const bool look_ahead = Base::can_look_ahead && node.budget >= least_budget_to_look_ahead;
      if (look_ahead) this->prefetch_moves(node.position, level, salt_);
      level.moves.rank_by([&](Move move) { return rank(node, move, known); });
      if (const std::optional<Answer> proved = look_ahead ? proved_move(node) : std::nullopt)
        return *proved;
      this->rank_by_network(node.position, level, network_percent);
    }

    const bool attacking = node.position.to_move() == attacker_;
    Answer best{attacking ? never : 0, level.moves.list[0]};
    this->any_move(level, key, [&](Move move) {
      const Distance distance = search_move(node, move);
      best.distance =
          attacking ? std::min(best.distance, distance) : std::max(best.distance, distance);
      if (!suits_mover(node, distance)) return false;
      best.move = level.killer = move;
      if (move != level.moves.list[0]) learn_history(node, move);
      return true;
    });
    return best;
  }

  Distance search_move(const Node& node, Move move) {
    R next = node.position;
    next.play(move);
    Level& level = this->level_at(node.height + 1);
    const int plies = is_mid_turn(next) ? 0 : 1;
    const Distance rest =
        search({next, node.budget - plies, node.height + 1, node.ply + plies, level});
    return plies == 0 ? rest : one_more(rest);
  }

  /// Follows prefetch_moves().
  std::optional<Answer> proved_move(const Node& node) const {
    const bool attacking = node.position.to_move() == attacker_;
    for (std::size_t i = 0; i < node.level.ahead.size(); ++i) {
      const Proof proof = shared.table.find(node.level.ahead[i].key);
      const Distance distance = one_more(attacking ? proof.at_most : proof.at_least);
      if (suits_mover(node, distance)) return Answer{distance, node.level.moves.list[i]};
    }
    return std::nullopt;
  }

  // The killer only breaks ties, as a game that gives hints knows better.
  int rank(const Node& node, Move move, Proof known) {
    if (known.has_move != 0 && known.move == fingerprint(move)) return Base::first_rank;
    return 2 * order_hint(node.position, move) + (move == node.level.killer ? 1 : 0) +
           history(node, move) / history_per_rank;
  }

  int& history(const Node& node, Move move) {
    return history_[node.position.to_move() == attacker_ ? 0 : 1]
                   [history_index(node.position, move)];
  }

  // The move that settled a node gains, and those tried before it lose.
  void learn_history(const Node& node, Move settling) {
    constexpr int most = 1024;
    const int bonus = 1 + node.level.usual_effort / 64;
    for (const Move move : node.level.moves.list) {
      int& score = history(node, move);
      score += (move == settling ? bonus : -bonus) - score * bonus / most;
      if (move == settling) break;
    }
  }

  /// False if there is no move.
  bool generate(const Node& node) {
    MoveList& list = node.level.moves.list;
    list.clear();
    candidate_moves(node.position, list);
    this->remove_forbidden(node.position, node.ply, list);
    if (node.height == 0) this->remove_images(list);
    return !list.empty();
  }

  bool suits_mover(const Node& node, Distance distance) const {
    return (distance <= node.budget) == (node.position.to_move() == attacker_);
  }

  // A long way must not add up to never.
  static Distance one_more(Distance distance) {
    return distance >= never - 1 ? distance : distance + 1;
  }

  Distance at_end(const Outcome& outcome) const { return outcome.winner == attacker_ ? 0 : never; }

  std::array<std::array<int, history_size<R>>, 2> history_{};  // the attacker's, and the defender's
  Side attacker_ = Side::first;
  std::uint64_t salt_ = 0;  // keeps the proofs of different questions apart
};

}  // namespace ply::detail
