#pragma once

// When the search may look less closely, or must look closer. SearchParams has the numbers.

#include <algorithm>
#include <array>
#include <cmath>

#include <plyboard/detail/hash_table.hpp>
#include <plyboard/game/move.hpp>
#include <plyboard/search/params.hpp>

namespace ply::detail {

/// How the search came to a node.
struct Arrival {
  static constexpr int no_slot = -1;

  bool expects_cut = false;
  int reduction = 0;         ///< of the move that led here, in plies
  int quiet_slot = no_slot;  ///< that move's, in MoveHistory, if it was quiet
  Value eval = no_value;     ///< before that move, for the side that did not make it
};

/// What the search knows of a node, apart from its position.
struct NodeFacts {
  Window window;
  int depth;   ///< decisions left to look at; chance moves are free
  int height;  ///< moves from the root; in a game with steps, each of those counts
  Arrival arrival{};
  bool without_table_move = false;  ///< asks only whether that move is singular
  bool may_prune = false;
  bool improving = false;         ///< on the mover's position two plies before
  bool was_best = false;          ///< it is on the best line, or once was
  bool table_is_noisy = false;    ///< its move from the table
  bool is_refuted_often = false;  ///< the searches of its moves keep being cut off
  Value eval = no_value;          ///< none in check
  Value refined_eval = no_value;  ///< `eval`, or the table's value where that says more
  Value correction = 0;           ///< the part of `eval` that comes from correction history

  /// By how much the move that led here has raised its own side's evaluation.
  std::optional<Value> gain_of_last_move() const {
    if (eval == no_value || arrival.eval == no_value) return std::nullopt;
    return arrival.eval - eval;
  }
};

/// A move about to be searched.
struct Candidate {
  Move move;
  int number;  ///< among the node's moves, from 0
  bool noisy;
  int history;
  Value best_before = -infinite_value;  ///< of the node's earlier moves
};

class Pruning {
 public:
  explicit Pruning(const SearchParams& constants)
      : params(constants),
        needs_eval(params.reverse_futility_depth > 0 || params.null_move_depth > 0 ||
                   params.futility_depth > 0 || params.late_move_depth > 0 ||
                   params.probcut_depth > 0 || params.noisy_cut_depth > 0 ||
                   params.hindsight_reduction > 0 || params.history_for_gain > 0),
        needs_history(params.reduction_scale > 0 || params.bad_history_depth > 0),
        prunes_moves(params.late_move_depth > 0 || params.futility_depth > 0 ||
                     params.bad_history_depth > 0 || params.exchange_depth > 0) {
    for (std::size_t i = 1; i < logarithms_.size(); ++i)
      logarithms_[i] = static_cast<int>(std::lround(100 * std::log(i)));
  }

  // Reverse futility pruning: so far ahead that the opponent is unlikely to catch up in the depth
  // left.
  bool reverse_futile(const NodeFacts& node) const {
    const int plies = node.depth - (node.improving ? 1 : 0);
    return node.depth <= params.reverse_futility_depth &&
           node.refined_eval - params.reverse_futility_margin * plies >= node.window.beta;
  }

  /// A shallow cut-off overstates its lead, so it is drawn towards beta.
  Value softened(const NodeFacts& node, Value value) const {
    const Value beta = node.window.beta;
    if (!params.softens_cuts || is_known_win(value) || is_known_win(-beta)) return value;
    const int trust = std::max(node.depth, 1);
    return beta + (value - beta) * trust / (trust + 1);
  }

  /// Hindsight: the plies by which to amend a reduction, now that the move's effect can be seen.
  int hindsight(const NodeFacts& node) const {
    if (params.hindsight_reduction == 0 || node.arrival.reduction == 0) return 0;
    const std::optional<Value> gain = node.gain_of_last_move();
    if (!gain) return 0;
    if (node.arrival.reduction >= params.hindsight_reduction && *gain > 0) return 1;
    return node.depth >= 2 && *gain < -params.hindsight_margin ? -1 : 0;
  }

  // Null-move pruning.
  bool worth_a_pass(const NodeFacts& node) const {
    return params.null_move_depth > 0 && node.depth >= params.null_move_depth &&
           node.refined_eval >= node.window.beta;
  }
  int depth_after_pass(const NodeFacts& node) const {
    const int for_lead = std::min((node.refined_eval - node.window.beta) / params.null_move_margin,
                                  params.null_move_most_for_lead);
    return node.depth - params.null_move_reduction - node.depth / params.null_move_depth_divisor -
           for_lead;
  }

  bool must_confirm_pass(const NodeFacts& node) const {
    return params.null_move_check_depth > 0 && node.depth >= params.null_move_check_depth;
  }

  /// ProbCut by noisy moves: the value that one must reach; none if it is not worth trying.
  std::optional<Value> bar_for_noisy_cut(const NodeFacts& node, HashEntry entry) const {
    if (params.noisy_cut_depth == 0 || node.depth < params.noisy_cut_depth) return std::nullopt;
    const Value bar = node.window.beta + params.noisy_cut_margin;
    const bool table_denies = entry.bound != Bound::none && entry.value < bar &&
                              entry.depth > node.depth - params.noisy_cut_reduction;
    if (table_denies || bar >= max_evaluation) return std::nullopt;
    return bar;
  }

  /// ProbCut: the shallow search whose failure would foretell the node's, on the side of the window
  /// where the evaluation lies. The node has a scout window.
  struct Forecast {
    int depth;
    Value shift;  ///< of the window: above 0 to show a cut-off, and below to show that none comes
  };
  std::optional<Forecast> probcut(const NodeFacts& node) const {
    if (params.probcut_depth == 0 || node.depth < params.probcut_depth) return std::nullopt;
    const int depth = (node.depth - 1) / 2;
    const int margin = 1 + params.probcut_margin + params.probcut_growth * (node.depth - depth);
    if (std::abs(node.window.beta) + margin >= max_evaluation) return std::nullopt;
    return Forecast{depth, node.refined_eval >= node.window.beta ? margin : -margin};
  }

  // With no move to try first the search will be slow, and the next iteration will have one.
  bool internal_iterative_reduction(const NodeFacts& node, HashEntry entry) const {
    return params.unguided_depth > 0 && node.depth >= params.unguided_depth && !entry.has_move &&
           (node.arrival.expects_cut || !node.window.is_scout());
  }

  // Late move pruning: moves are well enough ordered that one this late hardly ever matters.
  bool too_late(const NodeFacts& node, const Candidate& move) const {
    if (node.depth > params.late_move_depth) return false;
    const int tried =
        params.late_move_base + node.depth * node.depth * params.late_move_scale / 100;
    return move.number >= (node.improving ? tried : tried / 2);
  }

  // Futility pruning: no quiet move changes the evaluation by this much.
  bool futile(const NodeFacts& node, const Candidate& move) const {
    const int depth = likely_depth(node, move);
    return params.futility_depth > 0 && node.eval != no_value && depth <= params.futility_depth &&
           node.eval + params.futility_base + params.futility_margin * depth <= node.window.alpha;
  }

  // A killer or an escape comes early even with a bad history, and then says nothing of the rest.
  bool ends_quiets(const NodeFacts& node, Candidate move) const {
    move.history = std::max(move.history, 0);
    return too_late(node, move) || futile(node, move);
  }

  // History pruning.
  bool has_bad_history(const NodeFacts& node, const Candidate& move) const {
    return node.depth <= params.bad_history_depth &&
           move.history < -params.bad_history_margin * node.depth;
  }

  /// SEE pruning: the least that the move must gain in a static exchange to be searched; none if it
  /// need not.
  std::optional<int> exchange_threshold(const NodeFacts& node, const Candidate& move,
                                        bool checks) const {
    const bool forcing = move.noisy || checks;
    if (node.depth > params.exchange_depth) return std::nullopt;
    if (!forcing && params.quiet_exchange_growth > 0) {
      const int depth = std::min(likely_depth(node, move), node.depth);
      return -params.quiet_exchange_growth * depth * depth;
    }
    if (!checks && move.noisy && node.depth <= params.shortfall_depth && node.eval != no_value) {
      const int margin = params.futility_base + params.futility_margin * node.depth;
      if (const int gain = gain_to_make_up(node.window.alpha - node.eval - margin); gain > 0)
        return gain;
    }
    return -node.depth * (forcing ? params.forcing_exchange_margin : params.quiet_exchange_margin);
  }

  /// What an exchange must win at a node that is this far short of alpha, even with its margin.
  int gain_to_make_up(Value shortfall) const {
    return shortfall < 0 ? 0 : 1 + shortfall * params.shortfall_share / 100;
  }

  /// Late move reductions, in plies. A move that beats alpha all the same is searched again in
  /// full.
  int reduction(const NodeFacts& node, const Candidate& move, bool threatens) const {
    const bool on_best_line = !node.window.is_scout();
    if (params.reduction_scale == 0 || node.depth < params.reduction_depth ||
        move.number < (on_best_line ? 2 : 1))
      return 0;
    int hundredths = usual_reduction(node, move) - 100 * move.history / params.reduction_history;
    if (move.noisy) hundredths -= params.reduction_less_if_noisy;
    if (on_best_line) hundredths -= params.reduction_less_on_best_line;
    if (threatens) hundredths -= params.reduction_less_if_threat;
    if (node.was_best) hundredths -= params.reduction_less_if_was_best;
    hundredths -= params.reduction_less_for_correction * std::abs(node.correction) / params.unit;
    if (node.arrival.expects_cut) hundredths += params.reduction_more_at_cut;
    if (node.table_is_noisy && !move.noisy) hundredths += params.reduction_more_if_table_noisy;
    if (node.is_refuted_often) hundredths += params.reduction_more_after_cuts;
    if (needs_eval && !node.improving) hundredths += params.reduction_more_unless_improving;
    return std::clamp(hundredths / 100, 0, node.depth - 2);
  }

  /// The plies to add to the second search of a reduced move, whose first has given `value`.
  int second_thought(const NodeFacts& node, const Candidate& move, Value value) const {
    if (!node.may_prune) return 0;
    const int lead = value - move.best_before;
    if (params.deeper_margin > 0 && lead > params.deeper_margin) return 1;
    return lead < params.shallower_margin && !is_decisive(value) ? -1 : 0;
  }

  // Singular extensions are tried where the table trusts its move nearly as deep as this node goes.
  bool may_be_singular(const NodeFacts& node, HashEntry entry) const {
    return params.singular_depth > 0 && node.depth >= params.singular_depth && entry.has_move &&
           entry.bound != Bound::upper && entry.depth >= node.depth - params.singular_table_depth &&
           !is_known_win(std::abs(entry.value));
  }

  const SearchParams params;
  const bool needs_eval;     ///< of inner nodes, by any rule here
  const bool needs_history;  ///< of a move that is about to be searched
  const bool prunes_moves;

 private:
  /// About what is left of the depth once the move has been reduced.
  int likely_depth(const NodeFacts& node, const Candidate& move) const {
    const int for_history =
        params.futility_history > 0 ? 100 * move.history / params.futility_history : 0;
    return std::max(node.depth - (usual_reduction(node, move) - for_history) / 100, 0);
  }

  int usual_reduction(const NodeFacts& node, const Candidate& move) const {
    const auto logarithm = [this](int of) {
      return logarithms_[std::min<std::size_t>(of, logarithms_.size() - 1)];
    };
    return params.reduction_base +
           params.reduction_scale * logarithm(node.depth) * logarithm(move.number + 1) / 10'000;
  }

  std::array<int, 64> logarithms_{};  // in hundredths
};

}  // namespace ply::detail
