# A search to the end of the game never loses:
#   plyboard match configs/tictactoe-perfect.yaml --out results
game: tictactoe
seed: 1
players:
  - {name: perfect, type: computer, depth: 9}
  - {name: random, type: random}
match:
  games: 200
