# Quick games with scores, for train-chess.yaml to learn from.
game: chess
seed: 1
players:
  - {name: brisk, type: computer, nodes: 170, hash: 1, weights: classic}
  - {name: slow, type: computer, nodes: 230, hash: 1, weights: classic}
match:
  games: 360000
  concurrency: 2
  openings: {random_plies: 8}
  adjudication: {max_moves: 150, resign: {score: 1200, moves: 3}, draw: {score: 8, moves: 8, after: 35}}
