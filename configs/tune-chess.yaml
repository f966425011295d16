# Tunes the margins and reductions of chess's search. They are close to their best already, so
# this takes many games; check what it finds with an SPRT. `plyboard list --json` has all the names.
game: chess
seed: 1
players:
  - {type: computer, nodes: 20000, hash: 4}
match:
  concurrency: 2
  openings: {random_plies: 6}
  adjudication: {resign: {score: 600, moves: 3}, draw: {score: 10, moves: 8, after: 35}}
tune:
  games: 20000
  parameters:
    reduction_scale: {start: 44, min: 20, max: 70}
    reduction_base: {start: 80, min: 0, max: 160}
    reverse_futility_margin: {start: 90, min: 30, max: 150}
    futility_base: {start: 100, min: 20, max: 220}
    futility_margin: {start: 100, min: 40, max: 180}
    null_move_margin: {start: 200, min: 80, max: 400}
    late_move_scale: {start: 100, min: 40, max: 180}
    aspiration_window: {start: 14, min: 5, max: 40}
