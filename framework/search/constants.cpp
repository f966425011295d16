#include "search/constants.hpp"

#include <array>

#include <plyboard/detail/tree_search.hpp>

#include "base/setting.hpp"
#include "network/network.hpp"

namespace ply {

namespace {

using P = SearchParams;

constexpr auto constant_table = std::to_array<SearchConstant>({
    {"aspiration_depth", &P::aspiration_depth, 1, 120,
     "the depth from which a search starts in a narrow window"},
    {"aspiration_window", &P::aspiration_window, 1, 5000,
     "that window, either side of the last value"},
    {"aspiration_growth", &P::aspiration_growth, 110, 1000,
     "how much a window that failed grows, in hundredths"},
    {"reduction_scale", &P::reduction_scale, 0, 300,
     "late move reductions: their growth with depth and lateness; 0 for none"},
    {"reduction_base", &P::reduction_base, -300, 300, "their least, in hundredths of a ply"},
    {"reduction_depth", &P::reduction_depth, 2, 120, "the depth from which they apply"},
    {"reduction_history", &P::reduction_history, 100, 100000,
     "the history score that earns a ply back"},
    {"reduction_less_if_noisy", &P::reduction_less_if_noisy, -300, 500,
     "hundredths of a ply less for a noisy move"},
    {"reduction_less_on_best_line", &P::reduction_less_on_best_line, -300, 500,
     "hundredths of a ply less on the best line"},
    {"reduction_less_if_threat", &P::reduction_less_if_threat, -300, 500,
     "hundredths of a ply less for a move that forces the reply"},
    {"reduction_more_at_cut", &P::reduction_more_at_cut, -300, 500,
     "hundredths of a ply more where a cut-off is expected"},
    {"reduction_more_unless_improving", &P::reduction_more_unless_improving, -300, 500,
     "hundredths of a ply more unless the evaluation has risen"},
    {"reduction_less_if_was_best", &P::reduction_less_if_was_best, -300, 500,
     "hundredths of a ply less at a node that has been on a best line"},
    {"reduction_more_if_table_noisy", &P::reduction_more_if_table_noisy, -300, 500,
     "hundredths of a ply more for a quiet move, where the table's is noisy"},
    {"reduction_more_after_cuts", &P::reduction_more_after_cuts, -300, 500,
     "hundredths of a ply more once earlier moves were easily refuted"},
    {"reduction_less_for_correction", &P::reduction_less_for_correction, -300, 1000,
     "hundredths of a ply less for each unit by which the evaluation was corrected"},
    {"deeper_margin", &P::deeper_margin, 0, 5000,
     "a reduced move that beats the best by this gains a ply; 0 for never"},
    {"shallower_margin", &P::shallower_margin, 0, 5000,
     "one that beats it by less than this loses a ply"},
    {"hindsight_reduction", &P::hindsight_reduction, 0, 120,
     "a move that was reduced this much gets a ply back if it gains; 0 for never"},
    {"hindsight_margin", &P::hindsight_margin, 0, 5000,
     "a reduced move that loses this much is then reduced by a ply more"},
    {"orders_root", &P::orders_root, 0, 1, "1 if the root's moves are ordered as others are"},
    {"extends_checks", &P::extends_checks, 0, 1, "1 if a node in check gains a ply"},
    {"unguided_depth", &P::unguided_depth, 0, 120,
     "internal iterative reductions: from this depth; 0 for none"},
    {"reverse_futility_depth", &P::reverse_futility_depth, 0, 120,
     "reverse futility pruning: up to this depth"},
    {"reverse_futility_margin", &P::reverse_futility_margin, 0, 5000, "its margin for each ply"},
    {"softens_cuts", &P::softens_cuts, 0, 1, "1 if a cut-off's value is drawn towards beta"},
    {"null_move_depth", &P::null_move_depth, 0, 120,
     "null-move pruning: from this depth; 0 for none"},
    {"null_move_reduction", &P::null_move_reduction, 1, 20, "its least reduction, in plies"},
    {"null_move_depth_divisor", &P::null_move_depth_divisor, 1, 120,
     "plies of depth for each further ply"},
    {"null_move_margin", &P::null_move_margin, 1, 10000, "the lead over beta for each further ply"},
    {"null_move_most_for_lead", &P::null_move_most_for_lead, 0, 20,
     "the most plies that a lead adds"},
    {"null_move_check_depth", &P::null_move_check_depth, 0, 120,
     "the depth from which a real move must confirm it; 0 for nowhere"},
    {"late_move_depth", &P::late_move_depth, 0, 120, "late move pruning: up to this depth"},
    {"late_move_base", &P::late_move_base, 0, 1000, "the moves that it tries at any depth"},
    {"late_move_scale", &P::late_move_scale, 0, 5000,
     "those that it adds for depth squared, in hundredths"},
    {"futility_depth", &P::futility_depth, 0, 120, "futility pruning: up to this depth"},
    {"futility_base", &P::futility_base, 0, 5000, "its least margin"},
    {"futility_margin", &P::futility_margin, 0, 5000, "its margin for each ply"},
    {"futility_history", &P::futility_history, 0, 100000,
     "the history score that counts as a ply in it; 0 for none"},
    {"bad_history_depth", &P::bad_history_depth, 0, 120, "history pruning: up to this depth"},
    {"bad_history_margin", &P::bad_history_margin, 0, 50000, "its margin for each ply"},
    {"exchange_depth", &P::exchange_depth, 0, 120, "static exchange pruning: up to this depth"},
    {"quiet_exchange_margin", &P::quiet_exchange_margin, 0, 5000,
     "what a quiet move may lose for each ply"},
    {"quiet_exchange_growth", &P::quiet_exchange_growth, 0, 5000,
     "in its place, what it may lose for its reduced depth squared"},
    {"forcing_exchange_margin", &P::forcing_exchange_margin, 0, 5000,
     "what a noisy move or a check may lose for each ply"},
    {"shortfall_share", &P::shortfall_share, 0, 200,
     "the hundredths of a node's shortfall that a noisy move must win; 0 for none"},
    {"shortfall_depth", &P::shortfall_depth, 0, 120, "up to this depth, and past the horizon"},
    {"singular_depth", &P::singular_depth, 0, 120,
     "singular extensions: from this depth; 0 for none"},
    {"singular_margin", &P::singular_margin, 0, 80,
     "how much worse all other moves must be, for each ply"},
    {"singular_table_depth", &P::singular_table_depth, 0, 120,
     "how much shallower the table's entry may be"},
    {"double_extension_margin", &P::double_extension_margin, 0, 10000,
     "how much worse again, for a second ply"},
    {"singular_reduction", &P::singular_reduction, 0, 10,
     "the plies that the table's move loses if it is not singular"},
    {"delta_margin", &P::delta_margin, 0, 5000, "delta pruning: its margin; 0 for none"},
    {"quiescence_table", &P::quiescence_table, 0, 1, "1 if quiescence uses the hash table"},
    {"quiescence_moves", &P::quiescence_moves, 0, 1000,
     "the most noisy moves that it tries at a node; 0 for all"},
    {"fading_plies", &P::fading_plies, 0, 10000,
     "the reversible plies over which the evaluation fades to 0; 0 for never"},
    {"extends_only_move", &P::extends_only_move, 0, 1,
     "1 if a move with no alternative costs no depth"},
    {"infers_captures", &P::infers_captures, 0, 1,
     "1 if a game that names no captures has them found from its board"},
    {"policy_depth", &P::policy_depth, 0, 120,
     "a network's policy orders the moves: from this depth; 0 for nowhere"},
    {"policy_weight", &P::policy_weight, 0, 50000,
     "the history score that a move e times as likely counts as having"},
    {"probcut_depth", &P::probcut_depth, 0, 120, "ProbCut: from this depth; 0 for none"},
    {"probcut_margin", &P::probcut_margin, 0, 10000,
     "how far outside the window a search of half the depth must be"},
    {"probcut_growth", &P::probcut_growth, 0, 1000, "how much further, for each ply that it skips"},
    {"noisy_cut_depth", &P::noisy_cut_depth, 0, 120,
     "ProbCut by noisy moves: from this depth; 0 for none"},
    {"noisy_cut_margin", &P::noisy_cut_margin, 0, 10000, "how far such a move must beat beta"},
    {"noisy_cut_reduction", &P::noisy_cut_reduction, 2, 20, "how much shallower its search is"},
    {"lookahead_depth", &P::lookahead_depth, 0, 120,
     "the evaluation after each move orders them: from this depth; 0 for nowhere"},
    {"lookahead_weight", &P::lookahead_weight, 0, 1000000,
     "the history score that a unit of that evaluation counts as"},
    {"plays_for_margin", &P::plays_for_margin, 0, 1,
     "1 if an ending is worth its margin, in a game that has one, and is no mate"},
    {"filter_moves", &P::filter_moves, 0, 1000,
     "with dice: the most moves that are searched past the first ply; 0 for all"},
    {"filter_margin", &P::filter_margin, 0, 10000, "how far behind the best those may be"},
    {"history_bonus", &P::history_bonus, 0, 8000,
     "the history score that a refutation earns for each ply"},
    {"history_most_bonus", &P::history_most_bonus, 0, 16000, "the most that it earns"},
    {"history_for_check", &P::history_for_check, 0, 16000,
     "the history score that a check counts as having"},
    {"history_for_gain", &P::history_for_gain, 0, 8000,
     "the history score that a quiet move earns for each unit of evaluation"},
    {"history_four_back", &P::history_four_back, 0, 1,
     "1 if history also goes by the move of four plies before"},
    {"history_by_victim", &P::history_by_victim, 0, 1,
     "1 if a noisy move's history goes by what it takes"},
    {"history_for_escape", &P::history_for_escape, 0, 16000,
     "the history score that each unit saved from a threat counts as"},
    {"history_for_exposure", &P::history_for_exposure, 0, 16000,
     "the history score that each unit put under a threat costs"},
    {"corrects_by_moves", &P::corrects_by_moves, 0, 1,
     "1 if correction history also goes by the last two moves"},
    {"correction_rate", &P::correction_rate, 1, 1000,
     "correction history: the depth at which a whole error is learnt"},
    {"correction_divisor", &P::correction_divisor, 1, 1000,
     "how much of what was learnt makes a hundredth"},
    {"nodes_soft", &P::nodes_soft, 1, 100,
     "the hundredths of a limit on nodes after which no iteration starts"},
    {"expected_moves", &P::expected_moves, 1, 1000, "the moves that a clock is spread over"},
    {"time_increment", &P::time_increment, 0, 100,
     "the hundredths of the increment in a move's share of time"},
    {"time_soft", &P::time_soft, 1, 1000,
     "the hundredths of that share after which no iteration starts"},
    {"time_hard", &P::time_hard, 1, 2000, "the hundredths of that share at which the search stops"},
    {"time_depth", &P::time_depth, 1, 120,
     "the depth from which the next eight stretch the soft limit"},
    {"time_nodes_base", &P::time_nodes_base, 101, 500,
     "less the best move's part of all nodes, in hundredths"},
    {"time_nodes_scale", &P::time_nodes_scale, 1, 500, "what that is multiplied by, in hundredths"},
    {"time_steady_base", &P::time_steady_base, 10, 500,
     "the stretch for a best move that has just changed, in hundredths"},
    {"time_steady_step", &P::time_steady_step, 0, 100,
     "how much less for each iteration that keeps it"},
    {"time_steady_iterations", &P::time_steady_iterations, 0, 120,
     "the most such iterations that count"},
    {"time_fall_scale", &P::time_fall_scale, 0, 2000,
     "hundredths more for each unit that the score has fallen"},
    {"time_fall_least", &P::time_fall_least, 1, 100, "the least stretch for that, in hundredths"},
    {"time_fall_most", &P::time_fall_most, 100, 1000, "the most stretch for that, in hundredths"},
});

}  // namespace

OptionSpec SearchConstant::spec() const {
  return {.name = std::string(name),
          .kind = OptionKind::integer,
          .help = std::string(help),
          .min = min,
          .max = max,
          .advanced = true};
}

int SearchConstant::value_in(const SearchParams& params) const {
  return std::visit([&](auto field) -> int { return params.*field; }, member);
}

void SearchConstant::set(SearchParams& params, int value) const {
  std::visit([&]<class T>(T SearchParams::* field) { params.*field = static_cast<T>(value); },
             member);
}

std::span<const SearchConstant> search_constants() { return constant_table; }

SearchParams search_params_of(const Game& game) {
  const auto* own = game.ability<detail::DefaultConstants>();
  return own != nullptr ? own->params : SearchParams{};
}

SearchParams with_settings(const SearchParams& params, const SearchSettings& settings) {
  OptionSpecs specs;
  for (const SearchConstant& constant : constant_table) specs.push_back(constant.spec());
  KeyValues given;
  for (const auto& [name, value] : settings.constants)
    given.emplace_back(name, std::to_string(value));
  return with_constants(params, read_options(Setting::from(given, "the network"), specs, "search"));
}

SearchParams with_constants(SearchParams params, const Options& options) {
  for (const SearchConstant& constant : constant_table) {
    if (options.has(constant.name))
      constant.set(params, static_cast<int>(options.integer(constant.name)));
  }
  return params;
}

}  // namespace ply
