#pragma once

#include <plyboard/detail/quiescence.hpp>
#include <plyboard/detail/star1.hpp>

namespace ply::detail {

/// The one alpha-beta: fail-soft negamax with principal-variation search. Values are for the side
/// to move. Once the meter has stopped, what a node returns means nothing.
template <class R>
class AlphaBeta : public Quiescence<R> {
 public:
  using Quiescence<R>::Quiescence;

 protected:
  using Base = SearchBase<R>;
  using Base::frames;
  using Base::hints;
  using Base::history;
  using Base::meter;
  using Base::open_ends;
  using Base::pruning;
  using Base::shared;
  using typename Base::Best;
  using typename Base::Node;

  Value search(Node& node) {
    if (!this->enter(node)) return 0;
    if (const std::optional<Value> ending = this->ending_value(node)) return *ending;
    if (node.height >= max_height - 1) return this->evaluate(node.position);
    // Check extension. A check is no place to stop: the reply is forced, and often decides the
    // line.
    if (pruning.params.extends_checks && shared.selective && in_check(node.position) &&
        may_extend(node))
      node.depth = std::max(node.depth, 0) + 1;
    if (is_mid_turn(node.position)) node.depth = std::max(node.depth, 1);
    if (node.depth <= 0) return this->quiesce(node);
    if (!this->narrow_to_mate_distance(node)) return node.window.alpha;

    const HashEntry entry = shared.table.probe(node.position.hash());
    if (this->table_settles(node, entry)) return entry.value_at(this->ply_of(node));
    if (const std::optional<Value> known = this->tablebase_value(node)) return *known;
    return search_afresh(node, entry);
  }

  Value search_afresh(Node& node, HashEntry entry) {
    const std::uint64_t open_ends_before = open_ends;
    node.may_prune = shared.selective && this->ply_of(node) >= sure_depth;
    node.was_best = entry.was_best || !node.window.is_scout();
    frames[node.height].raw_eval = no_value;
    frames[node.height + 2].cuts = 0;
    if (pruning.needs_eval && shared.selective) this->assess(node, entry);
    review_last_move(node);
    if (const std::optional<Value> guess = prune_node(node, entry)) return *guess;
    if (node.may_prune && pruning.internal_iterative_reduction(node, entry)) --node.depth;

    Best best;
    if (chance_to_move(node.position)) {
      best = average_chance(node);
    } else if (HasChance<R> && pruning.params.filter_moves > 0 && shared.selective) {
      best = search_likeliest_move(node);
    } else {
      history.note_threats(node.position, node.height);
      const Singularity singularity = test_singularity(node, entry);
      best = singularity.cut ? Best{*singularity.cut}
                             : search_moves(node, entry, singularity.extension);
    }
    if (meter.stopped()) return 0;
    this->remember(node, best, open_ends == open_ends_before);
    this->learn_correction(node, best);
    return best.value;
  }

  // The evaluation shows what the move that led here has done.
  void review_last_move(Node& node) {
    if (node.arrival.quiet_slot != Arrival::no_slot) {
      if (const std::optional<Value> gain = node.gain_of_last_move())
        history.learn_gain(node.arrival.quiet_slot, *gain);
    }
    if (node.may_prune) node.depth += pruning.hindsight(node);
  }

  /// A value for a node whose moves need not be searched at all.
  std::optional<Value> prune_node(const Node& node, HashEntry entry) {
    const Value beta = node.window.beta;
    if (!node.may_prune || !node.window.is_scout() || node.eval == no_value || is_decisive(beta) ||
        chance_to_move(node.position))
      return std::nullopt;
    // A noisy move's cut leaves an entry of its own.
    const auto noted = [&](std::optional<Value> guess) {
      if (guess && entry.evaluation == no_value) this->remember_evaluation(node);
      return guess;
    };
    if (pruning.reverse_futile(node)) return noted((node.refined_eval + beta) / 2);
    if (const std::optional<Value> after_pass = pass_and_search(node, entry))
      return noted(after_pass);
    if (const std::optional<Value> after_noisy = cut_by_noisy_move(node, entry)) return after_noisy;
    return noted(probcut(node));
  }

  // Quiescence comes first, as it refutes most of these moves for next to nothing.
  std::optional<Value> cut_by_noisy_move(const Node& node, HashEntry entry) {
    const std::optional<Value> bar = pruning.bar_for_noisy_cut(node, entry);
    if (!bar) return std::nullopt;
    Node shallow = node;
    shallow.window = {*bar - 1, *bar};
    shallow.depth = std::max(node.depth - pruning.params.noisy_cut_reduction, 0) + 1;
    RankedMoves& ranked = this->generate_noisy(node);
    ranked.rank_by([&](Move move) { return hints.noisy_order(node.position, move); });
    for (std::size_t at = 0; at < ranked.list.size(); ++at) {
      const Move move = ranked.pick(at);
      if (!exchange_reaches(node.position, move, *bar - node.eval)) continue;
      const Value value = this->after(node, move, [&](const R& next) {
        const Arrival arrival{.expects_cut = !node.arrival.expects_cut};
        const Value quiet = search_child(node, next, shallow.window, 0, arrival);
        if (quiet < *bar || shallow.depth == 1) return quiet;
        return search_child(node, next, shallow.window, shallow.depth - 1, arrival);
      });
      if (meter.stopped()) break;
      if (value < *bar) continue;
      this->remember(shallow, {value, true, move}, false);
      return is_known_win(value) ? value : value - *bar + node.window.beta;
    }
    return std::nullopt;
  }

  // ProbCut: a shallow search that is far outside the window shows where the deep one would end.
  std::optional<Value> probcut(const Node& node) {
    const std::optional<Pruning::Forecast> forecast = pruning.probcut(node);
    if (!forecast) return std::nullopt;
    const Value shift = forecast->shift;
    Node shallow{
        {{node.window.alpha + shift, node.window.beta + shift}, forecast->depth, node.height},
        node.position};
    shallow.arrival.expects_cut = shift > 0;
    const bool is_static = forecast->depth == 0 && shift > 0;  // as a side may stand pat
    const Value value = is_static ? node.refined_eval : search(shallow);
    if (shift > 0 ? value < node.window.beta + shift : value > node.window.alpha + shift)
      return std::nullopt;
    return is_known_win(std::abs(value)) ? value : value - shift;
  }

  // Null-move pruning: if the opponent cannot catch up even with two moves running, a real move
  // will do as well.
  std::optional<Value> pass_and_search([[maybe_unused]] const Node& node,
                                       [[maybe_unused]] HashEntry entry) {
    if constexpr (HasMayPass<R>) {
      if (!pruning.worth_a_pass(node) || frames[node.height].since_pass == 0 ||
          !node.position.may_pass())
        return std::nullopt;
      const int depth = pruning.depth_after_pass(node);
      const Value value = this->after(node, null_move, [&](const R& next) {
        return search_child(node, next, node.window, depth,
                            {.expects_cut = !node.arrival.expects_cut});
      });
      if (value >= node.window.beta &&
          (!pruning.must_confirm_pass(node) || moves_as_well(node, entry, depth)))
        return is_known_win(value) ? node.window.beta : value;
    }
    return std::nullopt;
  }

  // Not so in zugzwang, where every move is worse than a pass.
  bool moves_as_well(Node node, HashEntry entry, int depth) {
    node.depth = std::max(depth, 1);
    history.note_threats(node.position, node.height);
    return search_moves(node, entry).value >= node.window.beta;
  }

  /// Singular extension and multi-cut: how much further to search the table's move, or a value if
  /// it is one of several refutations.
  struct Singularity {
    int extension = 0;
    std::optional<Value> cut{};
  };

  Singularity test_singularity(const Node& node, HashEntry entry) {
    if (!node.may_prune || !may_extend(node) || !pruning.may_be_singular(node, entry)) return {};
    const Value bar = entry.value - pruning.params.singular_margin * node.depth;
    Node others = node;
    others.window = {bar - 1, bar};
    others.depth = (node.depth - 1) / 2;
    others.without_table_move = true;
    const Value value = search_moves(others, entry).value;
    this->lines.clear(node.height);
    if (value < bar)
      return {node.window.is_scout() && value < bar - pruning.params.double_extension_margin ? 2
                                                                                             : 1};
    if (bar >= node.window.beta) return {.cut = bar};
    // Another move has beaten beta, though not the bar. That is trusted only as far as beta.
    if (pruning.params.softens_cuts && value >= node.window.beta && node.window.is_scout())
      return {.cut = node.window.beta};
    return {entry.value >= node.window.beta || node.arrival.expects_cut
                ? -pruning.params.singular_reduction
                : 0};
  }

  Best search_moves(Node node, HashEntry entry, int table_move_extension = 0) {
    NodeMoves& lists = this->moves[node.height];
    MovePicker<R> picker(node.position, lists, hints, history, entry, node.height);
    if (const int from = pruning.params.policy_depth; from > 0 && node.depth >= from)
      picker.consult(this->evaluation.policy(), pruning.params.policy_weight);
    if (is_time_to_look_ahead(node, entry, 0)) look_ahead(node, picker);
    const bool may_skip =
        pruning.prunes_moves && node.may_prune && !Base::is_delicate(node.position);
    Best best;
    int number = 0;
    for (Move move; picker.next(move);) {
      if (node.without_table_move && picker.is_table_move(move)) continue;
      if (this->is_forbidden(node, move)) continue;
      if (number == 1) prefetch_children(node, picker.later_moves());
      const Candidate candidate = describe(node, move, number++, best.value);
      note_signs_of_a_cut(node, candidate, picker);
      if (may_skip && best.value > -max_evaluation && prune_move(node, candidate, picker)) continue;
      const bool is_free = pruning.params.extends_only_move && shared.selective &&
                           picker.has_only_one() && may_extend(node) && !HasSteps<R>;
      const Value value = search_move(node, candidate,
                                      is_free                      ? 1
                                      : picker.is_table_move(move) ? table_move_extension
                                                                   : 0);
      if (meter.stopped()) break;
      lists.tried.add(move);
      if (this->refutes(node, best, move, value)) {
        best.value = cut_off(node, lists.tried, best.value);
        break;
      }
      if (is_time_to_look_ahead(node, entry, number)) look_ahead(node, picker);
    }
    if (number > 0) return best;
    return {node.without_table_move ? node.window.alpha
                                    : this->value_of(no_moves(node.position), node)};
  }

  /// Learns from the refutation that is the last of `tried`, and returns the node's value.
  Value cut_off(const Node& node, MoveSpan tried, Value value) {
    history.learn(node.position, hints, tried, node.depth, node.height);
    ++frames[node.height].cuts;
    return node.may_prune ? pruning.softened(node, value) : value;
  }

  // With either, the node's later moves are reduced further.
  void note_signs_of_a_cut(Node& node, const Candidate& move, const MovePicker<R>& picker) const {
    constexpr int few_cuts = 2;
    if (move.number == 0) node.table_is_noisy = move.noisy && picker.is_table_move(move.move);
    node.is_refuted_often = frames[node.height + 1].cuts > few_cuts;
  }

  // Not before it is needed: the table's move is often the only one that is tried.
  bool is_time_to_look_ahead(const Node& node, HashEntry entry, int tried) const {
    return pruning.params.lookahead_depth > 0 && node.depth >= pruning.params.lookahead_depth &&
           tried == (entry.has_move ? 1 : 0);
  }

  // A move after which the evaluation means nothing, such as a check, is taken to change nothing.
  void look_ahead([[maybe_unused]] const Node& node, [[maybe_unused]] MovePicker<R>& picker) {
    if constexpr (!HasQuietMoves<R> && !HasChance<R>) {
      const Value as_it_stands = node.eval == no_value ? 0 : node.eval;
      picker.favour_later_moves(pruning.params.lookahead_weight, params_of<R>.unit, [&](Move move) {
        return this->after(node, move, [&](const R& next) {
          if (!can_stand_pat(next)) return as_it_stands;
          const Value value = this->evaluate(next);
          return next.to_move() == node.position.to_move() ? value : -value;
        });
      });
    }
  }

  // Once the first move has failed to refute, the others will most likely all be searched. Where
  // they are few and positions small, playing each twice costs less than waiting for the table.
  void prefetch_children([[maybe_unused]] const Node& node, [[maybe_unused]] MoveSpan later) {
    constexpr std::size_t most_bytes = 64;
    constexpr std::size_t most_moves = 8;
    if constexpr (sizeof(R) <= most_bytes) {
      if (node.depth <= 1 || later.size() > most_moves) return;
      for (const Move move : later) {
        R next = node.position;
        next.play(move);
        shared.table.prefetch(next.hash());
      }
    }
  }

  bool prune_move(const Node& node, const Candidate& move, MovePicker<R>& picker) {
    const bool checks = gives_check(node.position, move.move);
    const bool forcing = move.noisy || checks;
    const bool needless = !forcing && (pruning.too_late(node, move) || pruning.futile(node, move));
    if (needless && pruning.ends_quiets(node, move)) picker.skip_quiets();
    const std::optional<int> least_gain = pruning.exchange_threshold(node, move, checks);
    const bool pruned = needless || (!forcing && pruning.has_bad_history(node, move)) ||
                        (least_gain && !exchange_reaches(node.position, move.move, *least_gain));
    if (pruned) ++open_ends;
    return pruned;
  }

  // Late move reductions and principal-variation search: later moves are expected to be worse, and
  // a shallow search in a null (scout) window shows that cheaply.
  Value search_move(const Node& node, const Candidate& move, int extension) {
    return this->after(node, move.move, [&](const R& next) {
      int depth = node.depth - 1 + extension;
      const Window scout = node.window.scout();
      // Only a move's first search learns from its gain.
      int slot = pruning.params.history_for_gain > 0 && !move.noisy
                     ? history.quiet_slot(node.position, move.move, node.height)
                     : Arrival::no_slot;
      const auto search_in = [&](Window window, int plies, bool expects_cut) {
        return search_child(node, next, window, plies,
                            {expects_cut, depth - plies, std::exchange(slot, Arrival::no_slot)});
      };
      if (const int reduced = reduced_depth(node, move, next, depth); reduced < depth) {
        const Value value = search_in(scout, reduced, true);
        if (value <= scout.alpha) return value;
        if (may_extend(node)) depth += pruning.second_thought(node, move, value);
        if (depth == reduced && node.window.is_scout()) return value;
      }
      if (move.number > 0 || node.window.is_scout()) {
        const Value value = search_in(scout, depth, !node.arrival.expects_cut);
        if (!node.window.contains(value)) return value;
      }
      return search_in(node.window, depth, false);
    });
  }

  int reduced_depth(const Node& node, const Candidate& move, const R& next, int depth) const {
    if (pruning.params.reduction_scale == 0 || !shared.selective) return depth;
    const bool threatens = in_check(next) || must_capture(next);
    return std::max(depth - pruning.reduction(node, move, threatens),
                    sure_depth - this->ply_of(node) - 1);
  }

  // The move filter. The dice to come blur small differences between moves, so the one that looks
  // best stands for them all. A decision on the stake has only two, and keeps both if they are
  // close.
  Best search_likeliest_move(Node node) {
    RankedMoves& ranked = this->generate(node);
    if (ranked.list.empty()) return {this->value_of(no_moves(node.position), node)};
    const bool is_on_stake = decides_stake(node.position);
    const auto value_after = [&](Move move, Window window, int depth) {
      return this->after(
          node, move, [&](const R& next) { return search_child(node, next, window, depth - 1); });
    };
    if (ranked.list.size() > 1)
      ranked.rank_by([&](Move move) { return value_after(move, {}, is_on_stake ? 0 : 1); });
    Best best;
    for (std::size_t at = 0; at < (is_on_stake ? ranked.list.size() : 1); ++at) {
      const Move move = ranked.pick(at);
      if (at > 0 && ranked.rank_of(at) < ranked.rank_of(0) - pruning.params.filter_margin / 2)
        break;
      if (this->refutes(node, best, move, value_after(move, node.window, node.depth))) break;
    }
    ++open_ends;
    return best;
  }

  Best average_chance(const Node& node) {
    const MoveList& rolls = this->generate(node).list;
    std::int64_t total_weight = 0;
    for (const Move roll : rolls) total_weight += chance_weight(node.position, roll);

    Star1Mean mean(node.window, total_weight, Base::evaluation_limit);
    for (const Move roll : rolls) {
      const int weight = chance_weight(node.position, roll);
      const Value value = this->after(node, roll, [&](const R& next) {
        return search_child(node, next, mean.window_for(weight), node.depth);
      });
      if (meter.stopped()) return {0};
      if (const std::optional<Value> settled = mean.add(weight, value)) return {*settled};
    }
    return {this->value_of(no_moves(node.position), node)};
  }

  // Depth counts turns, so a step that does not end one gets back the ply that it was charged. So
  // does a decision on the stake.
  Value search_child(const Node& node, const R& next, Window window, int depth,
                     Arrival arrival = {}) {
    if ((is_mid_turn(next) && !chance_to_move(node.position)) || decides_stake(node.position))
      ++depth;
    if (node.eval != no_value && next.to_move() != node.position.to_move())
      arrival.eval = -node.eval;
    return Base::from_child(node, next, window, depth, [&](Node& child) {
      child.arrival = arrival;
      return search(child);
    });
  }

  Candidate describe(const Node& node, Move move, int number, Value best = -infinite_value) const {
    const bool noisy = hints.is_noisy(node.position, move);
    if (!pruning.needs_history) return {move, number, noisy, 0, best};
    return {move, number, noisy,
            noisy ? history.of_noisy(node.position, move)
                  : history.of_quiet(node.position, move, node.height),
            best};
  }

  // Without a bound, a line of nothing but forcing moves would never reach its horizon.
  bool may_extend(const Node& node) const { return this->ply_of(node) <= 2 * root_depth; }

  int root_depth = 0;
  int sure_depth = 0;
};

}  // namespace ply::detail
