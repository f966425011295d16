# Quick games with scores, for train-chess.yaml to learn from. A move takes about 400 nodes, and
# comes from a whole iteration. The players differ a little, or a pair's games would be the same.
game: chess
seed: 1
players:
  - {name: brisk, type: computer, nodes: 3000, hash: 1, options: {nodes_soft: 10}}
  - {name: slow, type: computer, nodes: 3600, hash: 1, options: {nodes_soft: 10}}
match:
  games: 290000
  concurrency: 2
  openings: {order: random, random_plies: 3}
  adjudication: {max_moves: 150, resign: {score: 700, moves: 3}, draw: {score: 8, moves: 8, after: 35}}
