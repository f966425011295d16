# What looking at the opponent's reply is worth in backgammon, in points per game:
#   plyboard match configs/backgammon-depths.yaml --out results
# Both games of a pair get the same dice, which cancels some of the luck.
game: backgammon
seed: 1
players:
  - {name: two, type: computer, depth: 2}
  - {name: one, type: computer, depth: 1}
match:
  games: 400
  concurrency: 2
