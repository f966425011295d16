# Seven players in a Swiss tournament, with the strongest seeded first:
#   plyboard match configs/connect4-swiss.yaml --out swiss
game: connect4
seed: 1
each: {type: computer, hash: 1}
players:
  - {name: depth 7, depth: 7}
  - {name: depth 6, depth: 6}
  - {name: depth 5, depth: 5}
  - {name: depth 4, depth: 4}
  - {name: depth 3, depth: 3}
  - {name: depth 2, depth: 2}
  - random
match:
  format: swiss
  rounds: 4
  games: 2
  openings: {random_plies: 4}
  records: {event: Connect Four Open}
