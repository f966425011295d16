# What two more plies are worth in checkers:
#   plyboard match configs/checkers-depths.yaml --out results
game: checkers
seed: 1
players:
  - {name: six, type: computer, depth: 6}
  - {name: four, type: computer, depth: 4}
match:
  games: 100
  concurrency: 2
  openings: {random_plies: 4}
