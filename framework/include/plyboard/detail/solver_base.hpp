#pragma once

#include <plyboard/detail/move_picker.hpp>
#include <plyboard/detail/rules_state.hpp>
#include <plyboard/detail/solver_path.hpp>

namespace ply::detail {

/// What one thread's searches for a win and for a margin have in common.
template <class R>
class SolverBase : public Solver {
 public:
  explicit SolverBase(SharedSolving& common) : shared(common) {}

  void set_root(const State& state, Poll poll) final {
    const Timeline<R>& game = rules_state<R>(state).timeline();
    root = &game.now();
    if constexpr (looks_back) path.set_game(game.between_turns());
    poll_ = std::move(poll);
    is_game_start_ = game.plies() == 0;
    if (shared.network != nullptr && !network_) {
      network_.emplace(*shared.network);
      network_->read_cells_like(state);
    }
  }

  bool is_near_repetition() const final { return path.is_near_repetition(*root); }
  std::uint64_t nodes() const final { return node_count; }

 protected:
  static constexpr bool looks_back = SearchPath<R>::is_needed;
  static constexpr bool can_look_ahead = !looks_back && !HasSteps<R>;
  static constexpr int first_rank = INT32_MAX / 2;

  struct Ahead {
    std::uint64_t key;
    Side mover;
  };

  /// What is kept for the nodes at one number of moves from the root.
  struct Level {
    RankedMoves moves;
    MoveList put_off;
    std::vector<Ahead> ahead;  // after each move
    Move killer = null_move;   // what last settled a node
    int usual_effort = 0;      // a running mean of Proof::effort, in 256ths
  };

  void begin_question() { stopped = false; }

  void count_node() {
    if (++node_count % poll_interval == 0 && !may_go_on()) stopped = true;
  }

  Level& level_at(int height) {
    if (std::ssize(levels_) <= height) [[unlikely]]
      add_level();
    return *levels_[height];
  }

  /// For a position between turns.
  std::optional<Outcome> outcome_at(const R& position, [[maybe_unused]] int ply) {
    if (const std::optional<Outcome> outcome = position.outcome()) return outcome;
    if constexpr (looks_back) return path.visit(ply, position);
    return std::nullopt;
  }

  std::uint64_t key_at(const R& position, int ply) const {
    return looks_back ? path.key(ply, position) : position.hash();
  }

  void remove_forbidden([[maybe_unused]] const R& position, [[maybe_unused]] int ply,
                        [[maybe_unused]] MoveList& list) const {
    if constexpr (HasSuperko<R>) remove_superko_moves(position, path.seen(ply), list);
  }

  /// Of the root's moves that lead to images of each other, keeps the first. Later positions than
  /// the start are too seldom symmetric.
  [[gnu::noinline]] void remove_images([[maybe_unused]] MoveList& list) const {
    if constexpr (HasAbility<R, ability::Images> && HasSymmetries<R> && can_look_ahead) {
      std::vector<int> keeping_root;
      for (int symmetry = is_game_start_ ? std::ssize(root->symmetries()) : 0; symmetry-- > 0;) {
        if (root->image(symmetry).hash() == root->hash()) keeping_root.push_back(symmetry);
      }
      if (keeping_root.empty()) return;
      std::vector<std::uint64_t> images;
      MoveList kept;
      for (const Move move : list) {
        R next = *root;
        next.play(move);
        if (std::ranges::count(images, next.hash()) > 0) continue;
        kept.add(move);
        for (const int symmetry : keeping_root) images.push_back(next.image(symmetry).hash());
      }
      list = kept;
    }
  }

  /// `settling` is the move that the mover needed, if it had one.
  void remember(std::uint64_t key, Proof proof, const Move* settling, Level& level,
                std::uint64_t nodes_before) {
    if (settling != nullptr) proof.move = fingerprint(*settling), proof.has_move = 1;
    const int effort = std::bit_width(node_count - nodes_before + 1);
    level.usual_effort += (256 * effort - level.usual_effort) / 32;
    proof.effort = std::max<int>(proof.effort, effort);
    shared.table.store(key, proof);
  }

  /// Whether the nodes of a level usually have more than 2 to the power of `bits` below them.
  static bool is_above(const Level& level, int bits) { return level.usual_effort > 256 * bits; }

  /// For an enhanced transposition cut-off, which looks for a move that the table already shows to
  /// be good enough.
  void prefetch_moves(const R& position, Level& level, std::uint64_t salt) {
    level.ahead.resize(level.moves.list.size());
    Ahead* ahead = level.ahead.data();
    for (const Move move : level.moves.list) {
      R next = position;
      next.play(move);
      *ahead = {next.hash() ^ salt, next.to_move()};
      shared.table.prefetch(ahead++->key);
    }
  }

  /// Adds that share of the network's value after each move to its rank, far enough from the end.
  void rank_by_network(const R& position, Level& level, int percent) {
    constexpr int effort_for_the_network = 8;
    if (!network_ || !is_above(level, effort_for_the_network)) return;
    level.moves.add_to_ranks_from(0, [&](Move move) {
      R next = position;
      next.play(move);
      network_->reset(next);
      return (next.to_move() == position.to_move() ? percent : -percent) *
             network_->evaluate(next) / 100;
    });
  }

  /// Calls `settles` on the level's moves, best first, until it returns true. A move that another
  /// thread is searching is put off until last (ABDADA), so the threads spread over the tree.
  template <class Settles>
  bool any_move(Level& level, std::uint64_t key, const Settles& settles) {
    constexpr int effort_to_share = 7;
    const std::size_t count = level.moves.list.size();
    const bool shares = !shared.busy.empty() && is_above(level, effort_to_share);
    if (shares) level.put_off.clear();
    for (std::size_t tried = 0; tried < count + (shares ? level.put_off.size() : 0); ++tried) {
      const Move move = tried < count ? level.moves.pick(tried) : level.put_off[tried - count];
      std::atomic<std::uint64_t>* mark = nullptr;
      if (shares && tried > 0 && tried < count) [[unlikely]] {
        const std::uint64_t own = mix(key, move.bits);
        mark = &shared.busy[own % shared.busy.size()];
        if (mark->exchange(own, std::memory_order_relaxed) == own) {
          level.put_off.add(move);
          continue;
        }
      }
      const bool is_settled = settles(move);
      if (mark != nullptr) mark->store(0, std::memory_order_relaxed);
      if (is_settled || stopped) return is_settled;
    }
    return false;
  }

  /// The whole turn that starts with `first`. Each further step is found by asking `best_step`
  /// again, which the table makes quick.
  template <class BestStep>
  Move finish_turn(Move first, [[maybe_unused]] const BestStep& best_step) {
    if constexpr (HasSteps<R>) {
      std::vector<Move> steps{first};
      R position = *root;
      for (position.play(first); is_mid_turn(position); position.play(steps.back()))
        steps.push_back(best_step(position, static_cast<int>(steps.size())));
      return join_steps(*root, steps).front();
    }
    return first;
  }

  SharedSolving& shared;
  SolverPath<R> path;
  const R* root = nullptr;
  std::uint64_t node_count = 0;
  bool stopped = false;

 private:
  [[gnu::noinline]] bool may_go_on() { return poll_(); }
  [[gnu::noinline]] void add_level() { levels_.push_back(std::make_unique<Level>()); }

  std::vector<std::unique_ptr<Level>> levels_;  // some are added while others are in use
  std::optional<NetworkEvaluator> network_;
  Poll poll_;
  bool is_game_start_ = false;
};

}  // namespace ply::detail
