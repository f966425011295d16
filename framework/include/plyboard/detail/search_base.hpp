#pragma once

#include <plyboard/abilities/margin.hpp>
#include <plyboard/detail/correction_history.hpp>
#include <plyboard/detail/evaluation_cache.hpp>
#include <plyboard/detail/move_picker.hpp>
#include <plyboard/detail/pruning.hpp>
#include <plyboard/detail/search_path.hpp>
#include <plyboard/detail/tree_search.hpp>

namespace ply::detail {

/// One thread's state, and all that it can tell about a node without searching below it.
/// Values are for the side to move.
template <class R>
class SearchBase : public TreeSearch {
 public:
  explicit SearchBase(SharedSearch& common)
      : shared(common),
        pruning(common.params),
        evaluation(common.weights),
        history(common.params),
        corrections_(common.params) {}

  void forget() final {
    history.forget();
    hints.forget();
    corrections_.forget();
    evaluations_.forget();
  }

  void set_root(const State& state, const SearchTask& new_task) final {
    const Timeline<R>& game = rules_state<R>(state).timeline();
    root = &game.now();
    root_has_whole_turns = game.joins_steps();
    if (task.network != new_task.network) evaluations_.forget();
    task = new_task;
    selective_depth = 0;
    table_hits = 0;
    if (path_.is_needed) path_.set_game(game.between_turns(), max_height);
    evaluation.use(task.network);
    evaluation.prepare_for_many_like(state);
    evaluation.reset(*root);
    if constexpr (MoveHints<R>::can_infer) {
      const bool judges = Evaluation<R>::present || task.network != nullptr;
      hints.use(judges && pruning.params.infers_captures ? cell_reader_for(state) : nullptr);
    }
    history.forget_killers();
  }

  MoveList perfect_moves() const final {
    MoveList list;
    if constexpr (HasPerfectMoves<R> && !HasSteps<R>) root->perfect_moves(list);
    return list;
  }

 protected:
  // With chance, values are expected points: a distance to the end cannot be averaged.
  static constexpr Value evaluation_limit = HasStakes<R> ? table_win_value - 2 * max_height
                                            : HasChance<R>
                                                ? params_of<R>.unit * params_of<R>.max_points
                                                : max_evaluation;
  static_assert(evaluation_limit <= max_evaluation, "unit times max_points must not pass 30000");

  struct Node : NodeFacts {
    const R& position;
  };

  struct Best {
    Value value = -infinite_value;
    bool has_move =
        false;  // only a move that raised alpha; with no optional, all fits in registers
    Move move{};
  };

  /// What the nodes on the searched line keep for those below them.
  struct Frame {
    Value eval = no_value;
    Value raw_eval = no_value;  // before its correction
    int since_pass = 1 << 30;   // in plies
    int cuts = 0;               // at this height, since the search came to the node two above
    int ply = 0;                // in a game with steps; see ply_of()
  };

  /// Whole turns from the root, in which the distance to the end of the game is counted.
  int ply_of(const Node& node) const { return HasSteps<R> ? frames[node.height].ply : node.height; }

  std::optional<Value> ending_value(const Node& node) {
    if (is_mid_turn(node.position)) return std::nullopt;
    if (const std::optional<Outcome> outcome = node.position.outcome()) {
      if (depends_on_path(node)) ++open_ends;
      return value_of(*outcome, node);
    }
    path_.visit(ply_of(node), node.position);
    if constexpr (HasRepetition<R>) {
      Repetition rule = node.position.repetition();
      rule.window = std::min(rule.window, frames[node.height].since_pass);
      if (const auto repeated = path_.outcome(ply_of(node), rule, shared.selective)) {
        ++open_ends;
        return value_of(*repeated, node);
      }
    }
    return std::nullopt;
  }

  /// Whether the move would break superko. A value that rests on that holds for this line alone.
  bool is_forbidden([[maybe_unused]] const Node& node, [[maybe_unused]] Move move) {
    if constexpr (HasSuperko<R>) {
      if (breaks_superko(node.position, move, path_.seen(ply_of(node)))) return ++open_ends, true;
    }
    return false;
  }

  Value value_of(const Outcome& outcome, const Node& node) const {
    if (!outcome.winner) return draw_value(node);
    if constexpr (HasStakes<R>)
      return std::clamp(evaluation.equity(node.position, {}), -evaluation_limit, evaluation_limit);
    if constexpr (HasMargin<R> && !HasChance<R>) {
      if (pruning.params.plays_for_margin) return value_by_margin(*outcome.winner, node.position);
    }
    const Value won = HasChance<R> ? std::min(outcome.points * params_of<R>.unit, evaluation_limit)
                                   : win_value - ply_of(node);
    return *outcome.winner == node.position.to_move() ? won : -won;
  }

  std::optional<Value> tablebase_value(const Node& node) {
    if (!task.probes || is_mid_turn(node.position)) return std::nullopt;
    const std::optional<Prospect> prospect = shared.tablebases->probe(node.position);
    if (!prospect) return std::nullopt;
    ++open_ends;
    ++table_hits;
    return prospect == Prospect::draw
               ? draw_value(node)
               : static_cast<int>(*prospect) * (table_win_value - ply_of(node));
  }

  // Mate distance pruning: nothing here can beat a faster win, or be worse than a faster loss, that
  // has been found elsewhere.
  bool narrow_to_mate_distance(Node& node) const {
    const Value fastest_win = win_value - ply_of(node);
    if (node.window.alpha >= fastest_win) return false;
    if (node.window.beta > -fastest_win) return true;
    node.window.alpha = -fastest_win;
    return false;
  }

  // Open windows are always searched, so that the best line comes out whole.
  bool table_settles(const Node& node, HashEntry entry) {
    if (!node.window.is_scout() || !entry.settles(node.window, ply_of(node))) return false;
    const bool deep_enough = shared.selective ? entry.solved || entry.depth >= node.depth
                                              : entry.depth == node.depth && !depends_on_path(node);
    if (deep_enough && !entry.solved) ++open_ends;
    return deep_enough;
  }

  /// `node` has the window that it was entered with.
  void remember(const Node& node, const Best& best, bool solved) {
    HashEntry entry;
    entry.move = fingerprint(best.move);
    entry.has_move = best.has_move;
    entry.solved = solved;
    entry.was_best = node.was_best;
    entry.set_value(best.value, ply_of(node));
    entry.evaluation = static_cast<std::int16_t>(frames[node.height].raw_eval);
    // Depth 0 settles nothing, so an exact search still learns the move.
    entry.depth = !shared.selective && depends_on_path(node)
                      ? 0
                      : std::clamp(node.depth, 0, HashEntry::deepest);
    entry.bound = best.value >= node.window.beta    ? Bound::lower
                  : best.value <= node.window.alpha ? Bound::upper
                                                    : Bound::exact;
    shared.table.store(node.position.hash(), entry);
  }

  /// For a node that was not searched, and will come up again in the next iteration.
  void remember_evaluation(const Node& node) {
    HashEntry entry;
    entry.evaluation = static_cast<std::int16_t>(frames[node.height].raw_eval);
    shared.table.store(node.position.hash(), entry);
  }

  /// An ending in which the game trusts no pass. There, one quiet move may be all that holds.
  static bool is_delicate([[maybe_unused]] const R& position) {
    if constexpr (HasMayPass<R>) return !position.may_pass();
    return false;
  }

  Value evaluate(const R& position) {
    ++open_ends;
    const auto afresh = [&] {
      return std::clamp(evaluation.evaluate(position), -evaluation_limit, evaluation_limit);
    };
    // Where quiescence uses the hash table, evaluations are kept there.
    const bool caches = !pruning.params.quiescence_table && evaluation.uses_network();
    return caches ? evaluations_.get(position.hash(), afresh) : afresh();
  }

  /// Fills in what the evaluation says of a node.
  void assess(Node& node, HashEntry entry) {
    Frame& frame = frames[node.height];
    frame.eval = frame.raw_eval = no_value;
    if (!can_stand_pat(node.position)) return;
    ++open_ends;
    frame.raw_eval = entry.evaluation != no_value ? entry.evaluation : evaluate(node.position);
    node.correction = corrections_.of(node.position, history.last_moves(node.height));
    frame.eval = std::clamp(faded(node.position, frame.raw_eval) + node.correction,
                            -evaluation_limit, evaluation_limit);
    node.eval = node.refined_eval = frame.eval;
    const bool table_says_more =
        entry.bound == Bound::exact ||
        entry.bound == (entry.value > node.eval ? Bound::lower : Bound::upper);
    if (table_says_more && !is_decisive(entry.value)) node.refined_eval = entry.value;
    node.improving = node.height < 2 || node.eval > frames[node.height - 2].eval;
  }

  // Correction history learns by how much the search differs from the static evaluation. A bound
  // shows a difference only if it lies beyond the evaluation, and a capture's gain is no error.
  void learn_correction(const Node& node, const Best& best) {
    if (node.eval == no_value || is_known_win(std::abs(best.value))) return;
    if (best.has_move && hints.is_noisy(node.position, best.move)) return;
    if (best.value > node.eval ? best.has_move : best.value < node.window.beta)
      corrections_.learn(node.position, history.last_moves(node.height), best.value - node.eval,
                         node.depth);
  }

  // Takes note of a move's value, and tells whether the opponent will avoid this node.
  bool refutes(Node& node, Best& best, Move move, Value value) {
    best.value = std::max(best.value, value);
    if (value <= node.window.alpha) return false;
    best.has_move = true;
    best.move = move;
    if (on_best_line_[node.height]) lines.extend(node.height, move);
    if (value >= node.window.beta) return true;
    node.window.alpha = value;
    return false;
  }

  /// Counts a node and starts its line. False if the search must unwind.
  bool enter(const Node& node) {
    lines.clear(node.height);
    on_best_line_[node.height] = !node.window.is_scout();
    if (!node.window.is_scout()) selective_depth = std::max(selective_depth, ply_of(node));
    return meter.admit();
  }

  /// Plays a move or a pass, and calls `visit` with the position after it.
  template <class Visit>
  Value after(const Node& node, Move move, const Visit& visit) {
    R next = node.position;
    const bool passes = HasMayPass<R> && move == null_move;
    if constexpr (HasMayPass<R>) {
      passes ? next.play_null() : next.play(move);
    } else {
      next.play(move);
    }
    if (pruning.params.quiescence_table || node.depth > 1) shared.table.prefetch(next.hash());
    const int plies = is_mid_turn(next) ? 0 : 1;
    frames[node.height + 1].since_pass = passes ? 0 : frames[node.height].since_pass + plies;
    if constexpr (HasSteps<R>) frames[node.height + 1].ply = frames[node.height].ply + plies;
    history.follow(node.position, move, node.height);
    evaluation.push(node.position, move, next);
    const Value value = visit(next);
    evaluation.pop();
    return value;
  }

  /// Calls `search` on a child, which has its parent's `window`. A side may move twice running, so
  /// the sign changes only with the mover.
  template <class Search>
  static Value from_child(const Node& node, const R& next, Window window, int depth,
                          const Search& search) {
    const bool same_mover = next.to_move() == node.position.to_move();
    Node child{{same_mover ? window : window.flipped(), depth, node.height + 1}, next};
    const Value value = search(child);
    return same_mover ? value : -value;
  }

  RankedMoves& generate(const Node& node) {
    RankedMoves& ranked = moves[node.height].ranked;
    ranked.list.clear();
    node.position.moves(ranked.list);
    remove_forbidden(node, ranked.list);
    return ranked;
  }

  RankedMoves& generate_noisy(const Node& node) {
    RankedMoves& ranked = moves[node.height].ranked;
    ranked.list.clear();
    hints.noisy_moves(node.position, ranked.list);
    remove_forbidden(node, ranked.list);
    return ranked;
  }

  void remove_forbidden([[maybe_unused]] const Node& node, [[maybe_unused]] MoveList& list) {
    if constexpr (HasSuperko<R>) {
      list.commit(std::remove_if(list.begin(), list.end(),
                                 [&](Move move) { return is_forbidden(node, move); }));
    }
  }

  SharedSearch& shared;
  Pruning pruning;
  SearchTask task;
  const R* root = nullptr;
  bool root_has_whole_turns = false;  // of a game whose other nodes go step by step
  Evaluation<R> evaluation;
  MoveHints<R> hints;
  MoveHistory<R> history;
  BestLines lines;
  std::array<NodeMoves, max_height> moves;
  std::array<Frame, max_height + 2> frames;

 private:
  // A game may also be won by other means than its score, and that is still better than a draw.
  static Value value_by_margin(Side winner, const R& position) {
    const PerSide<double> scores = position.scores();
    const auto won = static_cast<Value>(std::clamp<double>(
        (scores[winner] - scores[opponent(winner)]) * params_of<R>.unit, 1, max_evaluation));
    return winner == position.to_move() ? won : -won;
  }

  Value draw_value(const Node& node) const {
    return node.position.to_move() == root->to_move() ? -task.contempt : task.contempt;
  }

  // A lead that has long come to nothing is less of one, and a rule may soon call the game a draw.
  Value faded([[maybe_unused]] const R& position, Value value) const {
    if constexpr (HasRepetition<R>) {
      if (const int plies = pruning.params.fading_plies; plies > 0)
        return value * std::max(plies - position.repetition().window, 0) / plies;
    }
    return value;
  }

  // Repetitions and counters of reversible moves are not in the hash.
  static bool depends_on_path(const Node& node) {
    if constexpr (HasRepetition<R>) {
      if (is_mid_turn(node.position) || node.position.repetition().window > 0) return true;
    }
    return HasSuperko<R>;
  }

  CorrectionHistory<R> corrections_;
  EvaluationCache evaluations_;
  SearchPath<R> path_;
  std::array<bool, max_height> on_best_line_{};
};

}  // namespace ply::detail
