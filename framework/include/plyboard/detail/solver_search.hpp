#pragma once

#include <bit>
#include <limits>

#include <plyboard/detail/move_picker.hpp>
#include <plyboard/detail/rules_state.hpp>
#include <plyboard/detail/solver_path.hpp>
#include <plyboard/detail/solver_table.hpp>

namespace ply::detail {

/// The one solver: a depth-first proof or refutation that the attacker wins within a budget of
/// plies. Distances are bounds as in Solver::Answer, and mean nothing once the search has stopped.
template <class R>
class SolverSearch final : public Solver {
 public:
  explicit SolverSearch(std::size_t mebibytes) : table_(mebibytes) {}

  void set_root(const State& state, Poll poll) override {
    const std::span<const R> game = dynamic_cast<const RulesState<R>&>(state).positions();
    root_ = &game.back();
    if constexpr (HasRepetition<R>) path_.set_game(game);
    table_.clear();
    poll_ = std::move(poll);
    nodes_ = 0;
    stopped_ = false;
  }

  std::optional<Answer> wins_within(Side attacker, Distance budget) override {
    attacker_ = attacker;
    if (std::ssize(levels_) <= budget) levels_.resize(budget + 1);
    const Node root{*root_, budget, 0};
    generate(root);
    const Answer answer = search_moves(root, Proof{});
    if (stopped_) return std::nullopt;
    return answer;
  }

  std::uint64_t nodes() const override { return nodes_; }

 private:
  static constexpr std::uint64_t poll_interval = 4096;  // nodes
  // With less to search than this, looking up every move costs more than it saves.
  static constexpr Distance least_budget_to_look_ahead = 6;

  struct Node {
    const R& position;
    Distance budget;
    int height;  // plies from the root
  };

  struct Level {
    RankedMoves moves;
    std::vector<std::uint64_t> keys;  // after each move
    Move killer = null_move;          // what last settled a node at this height
  };

  Distance search(const Node& node) {
    if (++nodes_ % poll_interval == 0 && !poll_()) stopped_ = true;
    if (const std::optional<Outcome> outcome = node.position.outcome()) return at_end(*outcome);
    std::uint64_t key = node.position.hash();
    if constexpr (HasRepetition<R>) {
      const Repetition rule = node.position.repetition();
      const SolverPath::Visit visit = path_.visit(node.height, key, rule);
      if (visit.ends_game) return at_end(rule.outcome);
      key = visit.key;
    }
    const std::optional<Distance> soonest = soonest_win(node.position, attacker_);
    if (!soonest) return never;
    if (*soonest > node.budget) return std::min(*soonest, never - 1);
    if (node.budget == 0) return generate(node) ? 1 : at_end(no_moves(node.position));
    return search_with_table(node, for_attacker(key));
  }

  Distance search_with_table(const Node& node, std::uint64_t key) {
    // Generating the moves hides the wait for memory.
    table_.prefetch(key);
    if (!generate(node)) return at_end(no_moves(node.position));
    Proof proof = table_.find(key);
    if (proof.at_most <= node.budget) return proof.at_most;
    if (proof.at_least > node.budget) return proof.at_least;

    const std::uint64_t nodes_before = nodes_;
    const Answer answer = search_moves(node, proof);
    if (stopped_) return never;
    (answer.distance <= node.budget ? proof.at_most : proof.at_least) = answer.distance;
    if (suits_mover(node, answer.distance)) {
      proof.move = fingerprint(answer.move);
      proof.has_move = true;
    }
    proof.effort = std::max<int>(proof.effort, std::bit_width(nodes_ - nodes_before));
    table_.store(proof);
    return answer.distance;
  }

  Answer search_moves(const Node& node, const Proof& known) {
    Level& level = levels_[node.height];
    const std::size_t count = level.moves.list.size();
    if (count > 1) {
      const bool look_ahead = !HasRepetition<R> && node.budget >= least_budget_to_look_ahead;
      if (look_ahead) prefetch_moves(node);
      level.moves.rank_by([&](Move move) { return rank(node, move, known); });
      if (const std::optional<Answer> proved = look_ahead ? proved_move(node) : std::nullopt)
        return *proved;
    }

    const bool attacking = node.position.to_move() == attacker_;
    Distance best = attacking ? never : 0;
    for (std::size_t tried = 0; tried < count && !stopped_; ++tried) {
      const Move move = level.moves.pick(tried);
      const Distance distance = search_move(node, move);
      if (suits_mover(node, distance)) {
        level.killer = move;
        return {distance, move};
      }
      best = attacking ? std::min(best, distance) : std::max(best, distance);
    }
    return {best, level.moves.list[0]};
  }

  Distance search_move(const Node& node, Move move) {
    R next = node.position;
    next.play(move);
    return one_more(search({next, node.budget - 1, node.height + 1}));
  }

  void prefetch_moves(const Node& node) {
    Level& level = levels_[node.height];
    level.keys.clear();
    for (const Move move : level.moves.list) {
      R next = node.position;
      next.play(move);
      level.keys.push_back(for_attacker(next.hash()));
      table_.prefetch(level.keys.back());
    }
  }

  /// A move that the table already shows to be good enough. Follows prefetch_moves().
  std::optional<Answer> proved_move(const Node& node) const {
    const Level& level = levels_[node.height];
    const bool attacking = node.position.to_move() == attacker_;
    for (std::size_t i = 0; i < level.keys.size(); ++i) {
      const Proof proof = table_.find(level.keys[i]);
      const Distance distance = one_more(attacking ? proof.at_most : proof.at_least);
      if (suits_mover(node, distance)) return Answer{distance, level.moves.list[i]};
    }
    return std::nullopt;
  }

  // The killer only breaks ties, as a game that gives hints knows better.
  int rank(const Node& node, Move move, const Proof& known) const {
    if (known.has_move && known.move == fingerprint(move)) return std::numeric_limits<int>::max();
    return 2 * order_hint(node.position, move) + (move == levels_[node.height].killer ? 1 : 0);
  }

  /// False if there is no move.
  bool generate(const Node& node) {
    MoveList& list = levels_[node.height].moves.list;
    list.clear();
    candidate_moves(node.position, list);
    return !list.empty();
  }

  bool suits_mover(const Node& node, Distance distance) const {
    return (distance <= node.budget) == (node.position.to_move() == attacker_);
  }

  std::uint64_t for_attacker(std::uint64_t key) const {
    return attacker_ == Side::first ? key : mix(key, 1);
  }

  // A long way must not add up to never.
  static Distance one_more(Distance distance) {
    return distance >= never - 1 ? distance : distance + 1;
  }

  Distance at_end(const Outcome& outcome) const { return outcome.winner == attacker_ ? 0 : never; }

  SolverTable table_;
  SolverPath path_;
  std::vector<Level> levels_;  // by height
  const R* root_ = nullptr;
  Side attacker_ = Side::first;
  Poll poll_;
  std::uint64_t nodes_ = 0;
  bool stopped_ = false;
};

}  // namespace ply::detail
