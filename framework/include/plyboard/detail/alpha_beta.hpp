#pragma once

#include <plyboard/detail/move_ordering.hpp>
#include <plyboard/detail/rules_state.hpp>
#include <plyboard/detail/search_path.hpp>
#include <plyboard/detail/star1.hpp>
#include <plyboard/detail/tree_search.hpp>

namespace ply::detail {

/// The one alpha-beta: fail-soft negamax with principal-variation search. Values are for the side
/// to move. Once the meter has stopped, what a node returns means nothing.
template <class R>
class AlphaBeta final : public TreeSearch {
 public:
  explicit AlphaBeta(SharedSearch& shared) : shared_(shared) {}

  void forget() override { ordering_.forget(); }

  void set_root(const State& state) override {
    const std::span<const R> game = dynamic_cast<const RulesState<R>&>(state).positions();
    root_ = &game.back();
    path_.set_game(game);
    evaluation_.reset(*root_);
    ordering_.forget_killers();
  }

  Value search_root(std::span<RootMove> moves, int depth, Window window) override {
    Node root{*root_, window, depth, 0};
    Value best = -infinite_value;
    for (RootMove& candidate : moves) {
      const Value value = search_move(root, candidate.move, &candidate == moves.data());
      if (meter.stopped()) break;
      best = std::max(best, value);
      if (value <= root.window.alpha) continue;
      lines_.extend(0, candidate.move);
      candidate.value = root.window.alpha = value;
      candidate.line.assign(lines_.from(0).begin(), lines_.from(0).end());
      if (value >= root.window.beta) break;
    }
    return best;
  }

 private:
  static constexpr SearchParams params = params_of<R>;
  // With chance, values are expected points: a distance to the end cannot be averaged.
  static constexpr Value evaluation_limit =
      HasChance<R> ? params.unit * params.max_points : max_evaluation;
  static_assert(evaluation_limit <= max_evaluation, "unit times max_points must not pass 30000");

  struct Node {
    const R& position;
    Window window;
    int depth;   // decisions left to look at; chance moves are free
    int height;  // plies from the root
  };

  struct Best {
    Value value = -infinite_value;
    std::optional<Move> move{};  // only a move that raised alpha
  };

  Value search(Node node) {
    lines_.clear(node.height);
    if (!meter.admit()) return 0;
    if (const std::optional<Value> ending = ending_value(node)) return *ending;
    if (node.height >= max_height - 1) return evaluate(node);
    node.depth += extension(node);
    if (node.depth <= 0) return quiesce(node);
    if (!narrow_to_mate_distance(node)) return node.window.alpha;
    return search_with_table(node);
  }

  Value search_with_table(const Node& node) {
    const HashEntry entry = shared_.table.probe(node.position.hash());
    if (table_settles(node, entry)) {
      if (!entry.solved) ++open_ends;
      return entry.value_at(node.height);
    }
    const std::uint64_t open_ends_before = open_ends;
    const Best best =
        chance_to_move(node.position) ? average_chance(node) : search_moves(node, entry);
    if (!meter.stopped()) remember(node, best, open_ends == open_ends_before);
    return best.value;
  }

  Best search_moves(Node node, HashEntry entry) {
    RankedMoves& moves = generate(node);
    if (moves.list.empty()) return {value_of(no_moves(node.position), node)};
    moves.rank_by(
        [&](Move move) { return ordering_.rank(node.position, move, entry, node.height); });

    Best best;
    for (std::size_t tried = 0; tried < moves.list.size(); ++tried) {
      const Move move = moves.pick(tried);
      const Value value = search_move(node, move, tried == 0);
      if (meter.stopped()) break;
      if (refutes(node, best, move, value)) {
        ordering_.learn(node.position, {moves.list.begin(), tried + 1}, node.depth, node.height);
        break;
      }
    }
    return best;
  }

  // Later moves are expected to be worse, and a scout window proves that cheaply.
  Value search_move(const Node& node, Move move, bool first) {
    return after(node, move, [&](const R& next) {
      if (!first && !node.window.is_scout()) {
        const Value value = search_child(node, next, node.window.scout(), node.depth - 1);
        if (!node.window.contains(value)) return value;
      }
      return search_child(node, next, node.window, node.depth - 1);
    });
  }

  // Past the horizon, follows noisy moves until the evaluation can be trusted.
  Value quiesce(Node node) {
    // Looking for a stalemate at every leaf is too dear for a selective search.
    if (!shared_.selective && generate(node).list.empty()) {
      return value_of(no_moves(node.position), node);
    }
    if (!shared_.quiescence || chance_to_move(node.position)) return evaluate(node);
    Best best;
    RankedMoves& moves = moves_[node.height];
    const bool may_rest = !in_check(node.position) && !must_capture(node.position);
    if (may_rest) {
      best.value = evaluate(node);
      if (best.value >= node.window.beta) return best.value;
      node.window.alpha = std::max(node.window.alpha, best.value);
      moves.list.clear();
      if constexpr (HasNoisyMoves<R>) node.position.noisy_moves(moves.list);
    } else if (generate(node).list.empty()) {
      return value_of(no_moves(node.position), node);
    }

    moves.rank_by([&](Move move) { return order_hint(node.position, move); });
    for (std::size_t tried = 0; tried < moves.list.size(); ++tried) {
      const Move move = moves.pick(tried);
      if (may_rest && shared_.selective && loses_exchange(node.position, move)) continue;
      const Value value = after(
          node, move, [&](const R& next) { return search_child(node, next, node.window, -1); });
      if (meter.stopped() || refutes(node, best, move, value)) break;
    }
    return best.value;
  }

  Best average_chance(const Node& node) {
    const MoveList& rolls = generate(node).list;
    std::int64_t total_weight = 0;
    for (const Move roll : rolls) total_weight += chance_weight(node.position, roll);

    Star1Mean mean(node.window, total_weight, evaluation_limit);
    for (const Move roll : rolls) {
      const int weight = chance_weight(node.position, roll);
      const Value value = after(node, roll, [&](const R& next) {
        return search_child(node, next, mean.window_for(weight), node.depth);
      });
      if (meter.stopped()) return {0};
      if (const std::optional<Value> settled = mean.add(weight, value)) return {*settled};
    }
    return {value_of(no_moves(node.position), node)};
  }

  template <class Visit>
  Value after(const Node& node, Move move, const Visit& visit) {
    R next = node.position;
    next.play(move);
    if (node.depth > 1) shared_.table.prefetch(next.hash());
    evaluation_.push(node.position, move, next);
    const Value value = visit(next);
    evaluation_.pop();
    return value;
  }

  // A side may move twice running, so the sign changes only with the mover.
  Value search_child(const Node& node, const R& next, Window window, int depth) {
    const bool same_mover = next.to_move() == node.position.to_move();
    const Value value =
        search({next, same_mover ? window : window.flipped(), depth, node.height + 1});
    return same_mover ? value : -value;
  }

  // Takes note of a move's value, and tells whether the opponent will avoid this node.
  bool refutes(Node& node, Best& best, Move move, Value value) {
    best.value = std::max(best.value, value);
    if (value <= node.window.alpha) return false;
    best.move = move;
    if (!node.window.is_scout()) lines_.extend(node.height, move);
    if (value >= node.window.beta) return true;
    node.window.alpha = value;
    return false;
  }

  std::optional<Value> ending_value(const Node& node) {
    if (const std::optional<Outcome> outcome = node.position.outcome()) {
      if (depends_on_path(node)) ++open_ends;
      return value_of(*outcome, node);
    }
    if constexpr (HasRepetition<R>) {
      const Repetition rule = node.position.repetition();
      path_.visit(node.height, node.position.hash());
      if (path_.ends_game(node.height, rule, shared_.selective)) {
        ++open_ends;
        return value_of(rule.outcome, node);
      }
    }
    return std::nullopt;
  }

  // A check is no place to stop: the reply is forced, and often decides the line.
  int extension(const Node& node) const {
    return shared_.selective && node.depth >= 0 && in_check(node.position) ? 1 : 0;
  }

  // Nothing here can beat a faster win, or be worse than a faster loss, found elsewhere.
  static bool narrow_to_mate_distance(Node& node) {
    if (node.window.alpha >= win_value - node.height) return false;
    if (node.window.beta > -win_value + node.height) return true;
    node.window.alpha = -win_value + node.height;
    return false;
  }

  // Open windows are always searched, so that the best line comes out whole.
  bool table_settles(const Node& node, HashEntry entry) const {
    if (!node.window.is_scout() || !entry.settles(node.window, node.height)) return false;
    if (shared_.selective) return entry.solved || entry.depth >= node.depth;
    return entry.depth == node.depth && !depends_on_path(node);
  }

  void remember(const Node& node, const Best& best, bool solved) {
    HashEntry entry;
    entry.move = fingerprint(best.move.value_or(Move{}));
    entry.has_move = best.move.has_value();
    entry.solved = solved;
    entry.set_value(best.value, node.height);
    // Depth 0 settles nothing, so an exact search still learns the move.
    entry.depth = !shared_.selective && depends_on_path(node) ? 0 : node.depth;
    entry.bound = best.value >= node.window.beta    ? Bound::lower
                  : best.value <= node.window.alpha ? Bound::upper
                                                    : Bound::exact;
    shared_.table.store(node.position.hash(), entry);
  }

  // Repetitions and counters of reversible moves are not in the hash.
  static bool depends_on_path(const Node& node) {
    if constexpr (HasRepetition<R>) return node.position.repetition().window > 0;
    return false;
  }

  RankedMoves& generate(const Node& node) {
    RankedMoves& moves = moves_[node.height];
    moves.list.clear();
    node.position.moves(moves.list);
    return moves;
  }

  Value evaluate(const Node& node) {
    ++open_ends;
    return std::clamp(evaluation_.evaluate(node.position), -evaluation_limit, evaluation_limit);
  }

  static Value value_of(const Outcome& outcome, const Node& node) {
    if (!outcome.winner) return 0;
    const Value won = HasChance<R> ? std::min(outcome.points * params.unit, evaluation_limit)
                                   : win_value - node.height;
    return *outcome.winner == node.position.to_move() ? won : -won;
  }

  SharedSearch& shared_;
  const R* root_ = nullptr;
  Evaluation<R> evaluation_;
  MoveOrdering<R> ordering_;
  RepetitionPath path_;
  BestLines lines_;
  std::array<RankedMoves, max_height> moves_;
};

}  // namespace ply::detail
