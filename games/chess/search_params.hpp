#pragma once

#include <plyboard/search/params.hpp>

namespace chess {

/// configs/tune-chess.yaml tunes these.
inline constexpr ply::SearchParams search_params{
    .aspiration_window = 14,
    .expected_moves = 22,
    .reduction_scale = 44,
    .unguided_depth = 4,
    .reverse_futility_depth = 8,
    .reverse_futility_margin = 75,
    .null_move_depth = 3,
    .late_move_depth = 8,
    .futility_depth = 7,
    .bad_history_depth = 4,
    .exchange_depth = 8,
    .singular_depth = 6,
    .delta_margin = 120,
    .quiescence_table = true,
    .reduction_less_on_best_line = 60,
    .orders_root = true,
    .extends_checks = false,
    .reduction_less_if_was_best = 60,
    .reduction_more_if_table_noisy = 70,
    .reduction_more_after_cuts = 70,
    .reduction_less_for_correction = 100,
    .deeper_margin = 50,
    .shallower_margin = 8,
    .hindsight_reduction = 3,
    .hindsight_margin = 90,
    .razor_depth = 3,
    .razor_margin = 230,
    .noisy_cut_depth = 5,
    .null_move_check_depth = 14,
    .futility_history = 8000,
    .quiet_exchange_growth = 22,
    .shortfall_depth = 3,
    .shortfall_share = 70,
    .singular_reduction = 2,
    .quiescence_moves = 2,
    .fading_plies = 230,
    .history_four_back = true,
    .history_by_victim = true,
    .history_for_gain = 700,
    .corrects_by_moves = true,
};

}  // namespace chess
