#pragma once

#include <plyboard/detail/search_base.hpp>

namespace ply::detail {

/// Past the horizon, follows noisy moves until the evaluation can be trusted.
template <class R>
class Quiescence : public SearchBase<R> {
 public:
  using SearchBase<R>::SearchBase;

 protected:
  using Base = SearchBase<R>;
  using Base::hints;
  using Base::pruning;
  using Base::shared;
  using typename Base::Best;
  using typename Base::Node;

  /// For a node that has been entered, and is not an ending.
  Value quiesce(Node& node) {
    // Looking for a stalemate at every leaf is too dear for a selective search.
    if (!shared.selective && this->generate(node).list.empty())
      return this->value_of(no_moves(node.position), node);
    if (!shared.quiescence || chance_to_move(node.position) || decides_stake(node.position))
      return this->evaluate(node.position);
    if (!shared.selective || !pruning.params.quiescence_table) {
      if (can_stand_pat(node.position)) node.refined_eval = this->evaluate(node.position);
      return try_noisy_moves(node, {}).value;
    }
    const HashEntry entry = shared.table.probe(node.position.hash());
    if (this->table_settles(node, entry)) return entry.value_at(this->ply_of(node));
    node.was_best = entry.was_best;
    this->assess(node, entry);
    const Best best = try_noisy_moves(node, entry);
    if (!this->meter.stopped()) this->remember(node, best, false);
    return best.value;
  }

 private:
  Value visit(Node& node) {
    if (!this->enter(node)) return 0;
    if (const std::optional<Value> ending = this->ending_value(node)) return *ending;
    return node.height >= max_height - 1 ? this->evaluate(node.position) : quiesce(node);
  }

  // A side may "stand pat" on the evaluation, unless it is in check, must capture or is in
  // mid-turn.
  Best try_noisy_moves(const Node& entered, HashEntry entry) {
    const bool may_stand_pat = entered.refined_eval != no_value;
    if (may_stand_pat && entered.refined_eval >= entered.window.beta)
      return {shared.selective ? pruning.softened(entered, entered.refined_eval)
                               : entered.refined_eval};
    Node node = entered;
    Best best;
    RankedMoves& ranked = this->moves[node.height].ranked;
    if (may_stand_pat) {
      best.value = node.refined_eval;
      node.window.alpha = std::max(node.window.alpha, best.value);
      this->generate_noisy(node);
    } else if (this->generate(node).list.empty()) {
      return {this->value_of(no_moves(node.position), node)};
    } else {
      this->history.note_threats(node.position, node.height);
    }

    ranked.rank_by([&](Move move) { return rank(node, move, entry); });
    int left = may_stand_pat && shared.selective ? pruning.params.quiescence_moves : 0;
    for (std::size_t at = 0; at < ranked.list.size(); ++at) {
      const Move move = ranked.pick(at);
      if (shared.selective && !worth_trying(node, move, best)) continue;
      const Value value = this->after(node, move, [&](const R& next) {
        return Base::from_child(node, next, node.window, 0,
                                [this](Node& child) { return visit(child); });
      });
      if (this->meter.stopped() || this->refutes(node, best, move, value) || --left == 0) break;
    }
    return best;
  }

  int rank(const Node& node, Move move, HashEntry entry) const {
    constexpr int first = 1 << 30;
    constexpr int before_quiet = 1 << 20;
    if (entry.has_move && entry.move == fingerprint(move)) return first;
    if (hints.is_noisy(node.position, move))
      return before_quiet + hints.noisy_order(node.position, move);
    return order_hint(node.position, move) +
           this->history.of_quiet(node.position, move, node.height);
  }

  // A move that is skipped may raise `best`, which must stay an upper bound.
  bool worth_trying(const Node& node, Move move, Best& best) {
    const bool tries_all = pruning.params.delta_margin == 0 || Base::is_delicate(node.position);
    if (node.refined_eval == no_value) {
      // Once one answer to a check has escaped, the other quiet ones will do no better.
      if (tries_all || best.value < -max_evaluation || hints.is_noisy(node.position, move))
        return true;
      ++this->open_ends;
      return false;
    }
    if (tries_all) return exchange_reaches(node.position, move, 0);
    const int gain = pruning.gain_to_make_up(node.window.alpha - node.refined_eval -
                                             pruning.params.delta_margin);
    // A check may win more than an exchange shows.
    if (gain <= 1 || gives_check(node.position, move))
      return exchange_reaches(node.position, move, std::min(gain, 1));
    if (exchange_reaches(node.position, move, gain)) return true;
    const Value at_most = node.refined_eval + pruning.params.delta_margin + gain;
    best.value = std::max(best.value, std::min(at_most, node.window.alpha));
    return false;
  }
};

}  // namespace ply::detail
