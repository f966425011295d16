# Two levels of the computer against each other:
#   plyboard match configs/chess-levels.yaml --out results
game: chess
seed: 1
players:
  - {name: C3, type: computer, level: 3}
  - {name: C2, type: computer, level: 2}
match:
  games: 40
  concurrency: 2
  openings: {random_plies: 4}
