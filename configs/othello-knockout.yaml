# A knockout of five players. The first three get byes:
#   plyboard match configs/othello-knockout.yaml --out cup
#   plyboard report cup --html cup.html
game: othello
seed: 1
each: {type: computer, hash: 1}
players:
  - {name: depth 4, depth: 4}
  - {name: depth 3, depth: 3}
  - {name: depth 2, depth: 2}
  - {name: depth 1, depth: 1}
  - random
match:
  format: knockout
  games: 4
  tiebreaks: 2
  openings: {random_plies: 6}
