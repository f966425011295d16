# Games by the network of train-chess.yaml, for train-chess-2.yaml to learn from.
game: chess
seed: 2
players:
  - {name: brisk, type: computer, nodes: 260, hash: 1, weights: ../chess-run/weights}
  - {name: slow, type: computer, nodes: 340, hash: 1, weights: ../chess-run/weights}
match:
  games: 240000
  concurrency: 2
  openings: {random_plies: 6}
  adjudication: {max_moves: 150, resign: {score: 1000, moves: 3}, draw: {score: 8, moves: 8, after: 35}}
