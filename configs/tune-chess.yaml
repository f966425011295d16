# Tunes chess's search, from the values that it ships with. It takes about twenty minutes; check
# what it finds with an SPRT. `plyboard list --json` has all the names.
game: chess
seed: 1
players:
  - {type: computer, nodes: 4500, hash: 2}
match:
  concurrency: 2
  openings: {random_plies: 4}
  adjudication: {resign: {score: 450, moves: 3}, draw: {score: 12, moves: 6, after: 30}}
tune:
  games: 7000
  parameters:
    reduction_scale: {start: 47, min: 10, max: 80}
    reduction_base: {start: 155, min: 0, max: 280}
    reduction_history: {start: 11500, min: 2000, max: 20000}
    reduction_less_if_noisy: {start: 42, min: -100, max: 300}
    reduction_less_if_threat: {start: 170, min: -100, max: 300}
    reduction_less_if_was_best: {start: 36, min: -100, max: 250}
    reduction_more_at_cut: {start: 80, min: -100, max: 300}
    reduction_more_unless_improving: {start: 120, min: -100, max: 220}
    reverse_futility_margin: {start: 96, min: 15, max: 150}
    futility_base: {start: 86, min: 0, max: 260}
    futility_margin: {start: 66, min: 10, max: 200}
    null_move_depth: {start: 3, min: 1, max: 6}
    null_move_reduction: {start: 5, min: 2, max: 7}
    late_move_base: {start: 9, min: 0, max: 18}
    late_move_scale: {start: 129, min: 20, max: 220}
    bad_history_margin: {start: 5400, min: 300, max: 10000}
    quiet_exchange_growth: {start: 31, min: 1, max: 80}
    forcing_exchange_margin: {start: 123, min: 10, max: 260}
    delta_margin: {start: 143, min: 1, max: 320}
    shortfall_share: {start: 41, min: 0, max: 160}
    quiescence_moves: {start: 2, min: 1, max: 5}
    extends_checks: {start: 0, min: 0, max: 1}
    unguided_depth: {start: 3, min: 2, max: 8}
    aspiration_window: {start: 14, min: 4, max: 50}
    history_bonus: {start: 600, min: 40, max: 900}
    history_for_gain: {start: 380, min: 0, max: 2400}
    history_for_check: {start: 9641, min: 0, max: 16000}
    history_for_escape: {start: 1600, min: 0, max: 5000}
    history_for_exposure: {start: 3000, min: 0, max: 7000}
    correction_divisor: {start: 19, min: 4, max: 36}
    correction_rate: {start: 10, min: 1, max: 24}
