# Tunes how chess spends its clock, from the values that it ships with. It takes about a quarter of
# an hour, and needs the machine to itself. Check what it finds with an SPRT.
game: chess
seed: 1
clock: 0.6+0.004
players:
  - {type: computer, hash: 4}
match:
  concurrency: 2
  openings: {random_plies: 4}
  adjudication: {resign: {score: 450, moves: 3}, draw: {score: 12, moves: 6, after: 30}}
tune:
  games: 1800
  parameters:
    expected_moves: {start: 25, min: 6, max: 45}
    time_soft: {start: 85, min: 25, max: 170}
    time_hard: {start: 545, min: 100, max: 900}
    time_nodes_base: {start: 155, min: 105, max: 230}
    time_steady_step: {start: 8, min: 0, max: 14}
