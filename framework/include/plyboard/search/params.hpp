#pragma once

namespace ply {

/// The constants of the generic alpha-beta. A game overrides any of them with a member
/// `static constexpr ply::SearchParams search_params{...}`. All but the first two are also options
/// of the searcher, under the same names.
///
/// What helps one game can hurt another, so each way of looking less closely is off until its
/// first number is above 0. Margins are in evaluate()'s terms, and most are for each ply of depth.
struct SearchParams {
  int unit = 100;      ///< what evaluate() gives for one pawn, man or point
  int max_points = 1;  ///< with chance: the most that one game can be worth
  int aspiration_depth = 5;
  int aspiration_window = 25;  ///< either side of the last value
  int expected_moves = 25;     ///< that the time on a clock is spread over

  /// Late move reductions: late moves lose base + scale * ln(depth) * ln(their number) hundredths
  /// of a ply.
  int reduction_scale = 0;
  int reduction_base = 80;
  int reduction_history = 8000;  ///< the history score that earns a ply back

  /// Internal iterative reductions: from this depth, a node that the table has no move for loses a
  /// ply.
  int unguided_depth = 0;

  /// Reverse futility pruning: up to this depth, a node this far above beta is not searched.
  int reverse_futility_depth = 0;
  int reverse_futility_margin = 70;

  /// Null-move pruning: from this depth, a node is not searched if even passing beats beta. Needs
  /// may_pass().
  int null_move_depth = 0;
  int null_move_reduction = 4;
  int null_move_margin = 200;  ///< above beta, for each further ply of reduction

  /// Late move pruning: up to this depth, only the first base + depth * depth moves may be quiet
  /// ones.
  int late_move_depth = 0;
  int late_move_base = 3;

  /// Futility pruning: up to this depth, a node this far below alpha tries no more quiet moves.
  int futility_depth = 0;
  int futility_base = 100;
  int futility_margin = 100;

  /// History pruning: up to this depth, a quiet move with a history score this far below 0 is
  /// skipped.
  int bad_history_depth = 0;
  int bad_history_margin = 3000;

  /// Static exchange (SEE) pruning: up to this depth, a move that loses this much in an exchange is
  /// skipped.
  int exchange_depth = 0;
  int quiet_exchange_margin = 55;
  int forcing_exchange_margin = 130;  ///< for a noisy move or a check

  /// Singular extensions: from this depth, the table's move gains a ply if all others are this much
  /// worse.
  int singular_depth = 0;
  int singular_margin = 1;
  int double_extension_margin = 20;  ///< worse again, in all, for a second ply

  /// Delta pruning: past the horizon, a node this far below alpha tries only moves that win an
  /// exchange.
  int delta_margin = 0;
  bool quiescence_table = false;   ///< worth it where an evaluation costs more than a cache miss
  bool extends_only_move = false;  ///< a move with no alternative costs no depth

  /// The finer points of late move reductions. All but the first are in hundredths of a ply.
  int reduction_depth = 3;  ///< the least at which moves are reduced
  int reduction_less_if_noisy = 100;
  int reduction_less_on_best_line = 100;
  int reduction_less_if_threat = 100;
  int reduction_more_at_cut = 100;
  int reduction_more_unless_improving = 60;

  int null_move_depth_divisor = 4;  ///< plies of depth for each further ply of reduction
  int null_move_most_for_lead = 3;  ///< plies of reduction that `null_move_margin` can add
  int late_move_scale = 100;        ///< of depth * depth, in hundredths
  int singular_table_depth = 3;     ///< how much shallower than the node the table's entry may be
  int aspiration_growth = 200;      ///< of a window that failed, in hundredths

  /// History scores, which stay within 16,384 either side of 0.
  int history_bonus = 280;  ///< for each ply of depth at which a move refuted another
  int history_most_bonus = 2200;
  int history_for_check = 8192;  ///< added when moves are ordered
  int correction_rate = 8;       ///< the depth at which an evaluation's whole error is learnt
  int correction_divisor = 14;   ///< of what was learnt, for a hundredth of correction

  /// The clock, in hundredths. A move's share is its part of the time left, and of the increment.
  int time_increment = 75;
  int time_soft = 75;   ///< of the share, after which no iteration starts
  int time_hard = 400;  ///< of the share, at which the search stops
  /// From `time_depth` plies on, the soft limit is multiplied by three factors. The first is
  /// (base - the best move's part of all nodes) * scale.
  int time_depth = 6;
  int time_nodes_base = 150;
  int time_nodes_scale = 135;
  /// The second is base - step * the iterations for which the best move has stayed the same.
  int time_steady_base = 125;
  int time_steady_step = 6;
  int time_steady_iterations = 6;  ///< the most that count
  /// The third is 1 + scale * the units by which the score has just fallen.
  int time_fall_scale = 150;
  int time_fall_least = 85;
  int time_fall_most = 140;

  /// In a game without is_noisy(), a move that ends on an enemy piece counts as a capture.
  bool infers_captures = true;

  /// A network's policy orders the quiet moves from this depth on; 0 for nowhere.
  int policy_depth = 1;
  int policy_weight = 8000;  ///< the history score that a move e times as likely counts as having

  /// ProbCut: from this depth, a node is not searched if one of half the depth lies outside its
  /// window by the margin, and by the growth for each ply that is skipped.
  int probcut_depth = 0;
  int probcut_margin = 100;
  int probcut_growth = 15;

  /// From this depth on, moves are ordered by the evaluation after each; 0 for nowhere. Not in a
  /// game with quiet_moves().
  int lookahead_depth = 0;
  int lookahead_weight = 16000;  ///< the history score that a unit of evaluation counts as

  /// In a game with a margin, an ending is worth a unit for each point of it, and is no mate.
  bool plays_for_margin = false;

  /// The move filter, for a game with dice. The second iteration takes at most this many of the
  /// root's moves, within the margin of the best, and each later one halves both. Below the root
  /// only the move that looks best at a glance is followed.
  int filter_moves = 0;
  int filter_margin = 16;

  /// Under a limit on nodes, the hundredths of it after which no iteration starts.
  int nodes_soft = 100;
  bool orders_root = false;    ///< as other nodes are; otherwise only by having been the best
  bool extends_checks = true;  ///< a node in check gains a ply

  /// More reasons to reduce a late move, in hundredths of a ply.
  int reduction_less_if_was_best = 0;     ///< the table says that the node has been on a best line
  int reduction_more_if_table_noisy = 0;  ///< for a quiet move, where the table's is noisy
  int reduction_more_after_cuts = 0;      ///< the node's earlier moves were easily refuted
  int reduction_less_for_correction = 0;  ///< for each unit by which the evaluation was corrected

  /// A reduced move that beats the best so far by the first of these is searched again a ply
  /// deeper than usual, and by less than the second a ply shallower; 0 for never.
  int deeper_margin = 0;
  int shallower_margin = 0;

  /// Hindsight: a move that was reduced this many plies gets one back if it has raised its side's
  /// evaluation; 0 for never. Any reduced move that has lowered it by the margin loses one more.
  int hindsight_reduction = 0;
  int hindsight_margin = 100;

  /// ProbCut by noisy moves: from this depth, one that beats beta by the margin in a search that is
  /// so much shallower ends the node.
  int noisy_cut_depth = 0;
  int noisy_cut_margin = 200;
  int noisy_cut_reduction = 4;

  /// From this depth, a cut-off by a pass holds only if a real move repeats it; 0 for nowhere.
  int null_move_check_depth = 0;
  /// The history score that counts as a ply in the pruning of quiet moves; 0 for none.
  int futility_history = 0;
  /// If above 0, a quiet move may lose this times the square of its reduced depth in an exchange.
  int quiet_exchange_growth = 0;
  /// Past the horizon, and up to this depth before it, a noisy move must win in an exchange these
  /// hundredths of what delta or futility pruning finds the node to lack.
  int shortfall_depth = 0;
  int shortfall_share = 0;
  int singular_reduction = 1;  ///< plies that the table's move loses if it is not singular
  int quiescence_moves = 0;    ///< the most that a side that may stand pat tries; 0 for all

  /// The evaluation fades to 0 over this many plies of reversible moves; 0 for never. It needs
  /// `quiescence_table`.
  int fading_plies = 0;

  bool history_four_back = false;  ///< a move's history also goes by its side's last move but one
  bool history_by_victim = false;  ///< a noisy move's goes by its order_hint()
  /// What a quiet move's history gains for each unit by which it has raised the evaluation.
  int history_for_gain = 0;
  bool corrects_by_moves = false;  ///< correction history also goes by the last two moves

  /// A cut-off's value is drawn towards beta, the more if it is shallow. One that the test for
  /// singularity finds then counts too.
  bool softens_cuts = false;
  /// With ability::Threats, quiet moves are ordered as if their history were so much better for
  /// each unit that they take out of danger, and so much worse for each that they put in it.
  int history_for_escape = 0;
  int history_for_exposure = 0;

  bool operator==(const SearchParams&) const = default;
};

}  // namespace ply
